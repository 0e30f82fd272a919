package furrow.app.chart;

import furrow.engine.chart.Likely;
import furrow.engine.chart.Period;
import furrow.engine.chart.Range;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Chooses the columns of a chart: those that the user chose where the table has them, else likely ones.
 *
 * @param focused the column that has the focus in the grid
 * @param grouping the column that seems to tell series apart: see {@link #findGrouping}
 */
record Choices(Table table, PivotShape pivot, String focused, String grouping) {
    private static final int MOST_GROUPINGS_TRIED = 3;
    private static final int MOST_SIDE_BY_SIDE = 4;
    private static final Pattern SYMBOL = Pattern.compile("(?i)sym(bol)?|ticker|instrument|series");
    private static final Pattern VOLUME = Pattern.compile("(?i)(sum_)?(vol(ume)?|size|qty|quantity|shares)");
    private static final List<String> CANDLE = List.of("open", "high", "low", "close");

    /** The names of the columns of some types. Of two with one name, a query can reach only the first. */
    static List<String> names(Table table, Predicate<DataType> suits) {
        return table.names().stream()
                .distinct()
                .filter(name -> suits.test(typeOf(table, name)))
                .toList();
    }

    /** The type of a column; text for one that is not there. */
    static DataType typeOf(Table table, String name) {
        int position = table.position(name);
        return position < 0 ? DataType.TEXT : table.column(position).type();
    }

    /** A state that fits the table. A column is empty only where none is needed, or none would do. */
    ChartState complete(ChartState wanted) {
        Kind kind = kindFor(wanted);
        boolean fits = fits(wanted, kind);
        return wanted.with(draft -> {
            draft.kind = kind.id();
            if (!fits && pivot.isPivot()) {
                asPivot(draft, kind);
            } else if (!fits) {
                suggest(draft, kind);
            }
            if (!fits && !wanted.x().isEmpty()) {
                draft.unzoom();
            }
            tidy(draft, kind);
        });
    }

    /** Whether {@link #complete} would make use of a grouping. */
    boolean needsGrouping(ChartState wanted) {
        Kind kind = kindFor(wanted);
        return kind.isTrend() && !pivot.isPivot() && !fits(wanted, kind);
    }

    /** The column by which a line would best be split, or empty. It reads a sample of the rows. */
    String findGrouping(Job job) {
        String x = likelyX(Kind.LINE);
        String y = likelyY(Kind.LINE, x, false);
        if (y.isEmpty() || !Range.suits(typeOf(table, x))) {
            return "";
        }
        return names(table, DataType::isText).stream()
                .sorted(Comparator.comparing(name -> !SYMBOL.matcher(name).matches()))
                .limit(MOST_GROUPINGS_TRIED)
                .filter(name -> Likely.tellsSeries(job, column(name), column(x), column(y)))
                .findFirst()
                .orElse("");
    }

    /** The column that a kind most likely shows along y, or empty. */
    String likelyY(Kind kind, String x, boolean measured) {
        return best(
                names(table, type -> kind.takesAsY(type, measured)),
                name -> name.equals(x) ? 9 : rankAsY(typeOf(table, name), name.equals(focused)));
    }

    private Kind kindFor(ChartState wanted) {
        return Kind.named(wanted.kind())
                // A chart of the rows says nothing of how their pivot is best shown.
                .filter(kind -> !pivot.isPivot() || wanted.x().isEmpty() || fits(wanted, kind))
                .orElseGet(this::likelyKind);
    }

    private boolean fits(ChartState wanted, Kind kind) {
        return has(wanted.x())
                && kind.takesAsX(typeOf(table, wanted.x()))
                && (wanted.y().isEmpty()
                        ? !pivot.isPivot() || kind == Kind.HISTOGRAM
                        : wanted.y().stream().anyMatch(this::has));
    }

    private Kind likelyKind() {
        if (pivot.isPivot()) {
            return pivot.keys().stream().anyMatch(key -> Range.isMoment(typeOf(table, key))) ? Kind.LINE : Kind.BAR;
        }
        if (!names(table, Range::isMoment).isEmpty()
                && !names(table, DataType::isQuantity).isEmpty()) {
            return candleColumns().isEmpty() ? Kind.LINE : Kind.CANDLES;
        }
        return has(focused) && Range.suits(typeOf(table, focused)) ? Kind.HISTOGRAM : Kind.BAR;
    }

    /** The first key runs along x, unless a later one is a time. The others, and those across the top, make series. */
    private void asPivot(ChartState.Draft draft, Kind kind) {
        List<String> keys = new ArrayList<>(pivot.keys());
        List<String> values = pivot.leadingColumns();
        boolean across = !pivot.values().getFirst().heading().isEmpty();
        draft.x = best(
                keys.stream().filter(key -> kind.takesAsX(typeOf(table, key))).toList(),
                key -> Range.isMoment(typeOf(table, key)) ? 0 : 1);
        if (kind == Kind.HISTOGRAM || (draft.x.isEmpty() && !kind.isComparison())) {
            draft.x = values.getFirst();
        }
        keys.remove(draft.x);
        draft.series = across || keys.isEmpty() ? "" : keys.removeFirst();
        draft.panels = keys.isEmpty() ? "" : keys.removeFirst();
        boolean pair = !across && values.size() == 2 && draft.series.isEmpty() && kind.takesSecond();
        draft.y = pair || (!across && !draft.series.isEmpty()) ? values.subList(0, 1) : values;
        draft.second = pair ? values.getLast() : "";
        draft.per = "";
    }

    private void suggest(ChartState.Draft draft, Kind kind) {
        if (!has(draft.x) || !kind.takesAsX(typeOf(table, draft.x))) {
            draft.x = likelyX(kind);
            draft.per = "";
        }
        draft.series = kind.isTrend() ? grouping : "";
        if (kind == Kind.HEAT) {
            draft.series = best(table.names(), name -> name.equals(draft.x) ? 9 : rankAsX(Kind.BAR, name));
        } else if (kind == Kind.AREA && draft.y.stream().noneMatch(this::has)) {
            draft.y = List.of(volume().isEmpty() ? likelyY(kind, draft.x, true) : volume());
        } else if (kind == Kind.CANDLES) {
            draft.y = candleColumns();
            draft.second = volume();
            draft.set(ChartState.Option.NO_GAPS, true);
        }
    }

    /** Drops what the table lacks and what the kind cannot show. */
    private void tidy(ChartState.Draft draft, Kind kind) {
        DataType x = typeOf(table, draft.x);
        boolean knownPeriod = Range.isMoment(x) && Period.named(draft.per).isPresent();
        draft.per = kind != Kind.SCATTER && (knownPeriod || draft.per.equals(ChartState.AUTO)) ? draft.per : "";
        boolean measured = kind.measures(draft.per, x);
        Predicate<String> asY = name -> has(name) && kind.takesAsY(typeOf(table, name), measured);
        draft.y = draft.y.stream()
                .filter(asY)
                .distinct()
                .limit(Breakdown.MOST_SERIES)
                .toList();
        if (draft.y.isEmpty() && !measured) {
            draft.y = Stream.of(likelyY(kind, draft.x, false)).filter(asY).toList();
        }
        if (!draft.y.stream().allMatch(name -> typeOf(table, name).isQuantity())) {
            // Numbers of all types can share an axis, but not with times.
            DataType first = typeOf(table, draft.y.getFirst());
            draft.y = draft.y.stream()
                    .filter(name -> measured
                            || typeOf(table, name).equals(first)
                            || (first.isQuantity() && typeOf(table, name).isQuantity()))
                    .toList();
        }
        draft.second = kind.takesSecond() && asY.test(draft.second) ? draft.second : "";
        draft.panels = has(draft.panels) ? draft.panels : "";
        draft.series = has(draft.series) ? draft.series : "";
        if (kind == Kind.CANDLES) {
            draft.panels = draft.panels.isEmpty() ? draft.series : draft.panels;
            draft.series = "";
            draft.y = draft.y.stream()
                    .sorted(Comparator.comparingInt(Choices::placeInCandle))
                    .toList();
        }
        // Only with a period does the user choose how a pivot's cells are taken together.
        if (pivot.isPivot() && draft.per.isEmpty()) {
            draft.measure = pivot.addsUp(draft.y) ? ChartState.SUM : ChartState.MEAN;
        }
        if (draft.stacking.isEmpty()) {
            boolean few = draft.y.size() > 1 && draft.y.size() <= MOST_SIDE_BY_SIDE;
            boolean means = !draft.y.isEmpty() && draft.measure.equals(ChartState.MEAN);
            draft.stacking = means || (kind == Kind.BAR && few) ? ChartState.GROUPED : ChartState.STACKED;
        }
    }

    private String likelyX(Kind kind) {
        return best(names(table, kind::takesAsX), name -> rankAsX(kind, name));
    }

    private int rankAsX(Kind kind, String name) {
        DataType type = typeOf(table, name);
        boolean isFocused = name.equals(focused);
        if (kind.isComparison()) {
            return Range.suits(type) ? (type.isDouble() ? 4 : isFocused ? 2 : 3) : isFocused ? 0 : 1;
        }
        if (kind.isTrend()) {
            return type.isTimestamp() ? 0 : Range.isMoment(type) ? 1 : Range.suits(type) ? 2 : 3;
        }
        return kind == Kind.SCATTER
                ? rankAsY(type, isFocused)
                : isFocused && !Range.isMoment(type) ? 0 : rankAsY(type, false);
    }

    /** Doubles and decimals are usually measurements, where integers are often ids. */
    private static int rankAsY(DataType type, boolean focused) {
        return !type.isQuantity() ? 3 : focused ? 0 : type.is(DataType.Kind.INTEGER) ? 2 : 1;
    }

    /** The columns of ready-made candles, if the table has all four. */
    private List<String> candleColumns() {
        List<String> numbers = names(table, DataType::isQuantity);
        List<String> found = CANDLE.stream()
                .flatMap(part -> numbers.stream().filter(part::equalsIgnoreCase).limit(1))
                .toList();
        return found.size() == CANDLE.size() ? found : List.of();
    }

    /** The first column opens a candle and the last closes it, in whatever order they were ticked. */
    private static int placeInCandle(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return Boolean.compare(lower.contains(CANDLE.getLast()), lower.contains(CANDLE.getFirst()));
    }

    private String volume() {
        return names(table, DataType::isQuantity).stream()
                .filter(VOLUME.asMatchPredicate())
                .findFirst()
                .orElse("");
    }

    private static String best(List<String> names, ToIntFunction<String> rank) {
        return names.stream().min(Comparator.comparingInt(rank)).orElse("");
    }

    private boolean has(String name) {
        return !name.isEmpty() && table.position(name) >= 0;
    }

    private Column column(String name) {
        return table.column(table.position(name));
    }
}
