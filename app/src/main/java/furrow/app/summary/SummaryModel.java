package furrow.app.summary;

import static java.util.Objects.requireNonNull;

import furrow.app.chart.Picks;
import furrow.app.chart.Wording;
import furrow.app.tables.OpenTable;
import furrow.app.text.CellFormat;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.app.work.Notices;
import furrow.engine.chart.Range;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.summary.Distribution;
import furrow.engine.summary.Statistics;
import furrow.engine.summary.Tally;
import furrow.engine.table.Table;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** What the panel says about a table's focused column, in words. */
final class SummaryModel {
    private static final int DIGITS = 7;
    private static final int ESTIMATED_DIGITS = 4;
    private static final Map<Statistics.Kind, String> NAMES = Map.of(
            Statistics.Kind.DISTINCT, "Distinct",
            Statistics.Kind.MEAN, "Mean",
            Statistics.Kind.DEVIATION, "Std. deviation",
            Statistics.Kind.MINIMUM, "Minimum",
            Statistics.Kind.PERCENTILE_5, "5%",
            Statistics.Kind.PERCENTILE_25, "25%",
            Statistics.Kind.MEDIAN, "Median",
            Statistics.Kind.PERCENTILE_75, "75%",
            Statistics.Kind.PERCENTILE_95, "95%",
            Statistics.Kind.MAXIMUM, "Maximum");

    private final Summaries summaries;
    private final OpenTable table;
    private final Notices notices;
    private final ObjectProperty<Optional<Page>> page = new SimpleObjectProperty<>(Optional.empty());
    private boolean shown;
    private List<Object> described = List.of();

    /** A figure, and its digits in full. */
    record Fact(String name, String text, String whole) {}

    /** Some rows that a click keeps. */
    record Choice(String label, String count, String percent, long rows, String condition) {}

    /**
     * All that the panel shows.
     *
     * @param ends the values at which the histogram starts and ends, if there is one
     * @param note what is estimated, or why there is no summary
     * @param offered whether the summary waits for a click
     */
    record Page(
            String name,
            String type,
            long rows,
            Optional<Choice> missing,
            List<Choice> bins,
            List<String> ends,
            List<Fact> facts,
            List<Choice> commonest,
            String note,
            boolean offered) {}

    SummaryModel(OpenTable table, Summaries summaries, Notices notices) {
        this.summaries = summaries;
        this.table = table;
        this.notices = notices;
        table.grid().onChange(this::refresh);
        table.importing().subscribe((_, _) -> refresh());
    }

    ReadOnlyObjectProperty<Optional<Page>> page() {
        return page;
    }

    void keep(Choice choice) {

        int position = table.grid().focusedPosition();
        Table rows = table.grid().sheet().orElseThrow().table();
        String name = rows.names().get(position);
        if (rows.position(name) == position) {
            table.addFilter(choice.condition);
        } else {
            notices.report(FurrowException.name("two columns are named " + name + ". Rename one to filter by it."));
        }
    }

    /** Has the focused column read from its files. */
    void summarise() {
        summaries.column(table, table.grid().focusedPosition()).ifPresent(column -> summaries.ask(table, column));
    }

    /** Follows the focus only while the panel is shown. */
    void setShown(boolean now) {
        shown = now;
        refresh();
    }

    private void refresh() {
        if (!shown) {
            return;
        }
        Optional<Column> column = summaries.column(table, table.grid().focusedPosition());
        if (column.isEmpty()) {
            described = List.of();
            page.set(Optional.empty());
            return;
        }
        String name = table.grid().name(table.grid().selection().column());
        Summaries.Known known = summaries.of(column.get());
        boolean offered = summaries.waits(column.get());
        // This runs at every step of scrolling.
        List<Object> subject = List.of(name, column.get(), known, offered);
        if (!subject.equals(described)) {
            described = subject;
            page.set(Optional.of(describe(name, column.get(), known, offered)));
        }
    }

    private static Page describe(String name, Column column, Summaries.Known known, boolean offered) {
        DataType type = column.type();
        long rows = column.rows();
        Optional<Distribution> distribution = Optional.ofNullable(known.distribution());
        Optional<Statistics> statistics = Optional.ofNullable(known.statistics());
        BiFunction<List<Tally>, Boolean, List<Choice>> choices = (tallies, estimated) -> tallies.stream()
                .map(tally -> choice(
                        Wording.interval(type, tally.values()),
                        tally.rows(),
                        rows,
                        estimated,
                        Picks.within(name, type, tally.values())))
                .toList();
        List<Tally> bins = distribution
                .filter(_ -> Range.suits(type))
                .map(Distribution::bars)
                .orElse(List.of());
        boolean sampled = distribution.filter(Distribution::sampled).isPresent()
                || statistics.filter(Statistics::sampled).isPresent();
        String note = offered
                ? "Furrow has read only the rows that you looked at. A summary needs the whole column."
                : sampled
                        ? "≈ marks estimates from a sample, until all rows are read."
                        : statistics.filter(Statistics::estimated).isPresent()
                                ? "≈ marks estimates: there are too many different values to count each."
                                : known.equals(Summaries.Known.NOTHING) ? "Reading…" : known.problem();
        return new Page(
                Visible.of(name),
                type + " · " + Figures.count(rows, "row"),
                rows,
                distribution.map(
                        found -> choice("Missing", found.missing(), rows, found.sampled(), Picks.missing(name))),
                choices.apply(bins, distribution.filter(Distribution::estimated).isPresent()),
                bins.isEmpty()
                        ? List.of()
                        : Stream.of(
                                        bins.getFirst().values().from(),
                                        bins.getLast().values().to())
                                .map(end ->
                                        Wording.value(type, end).replaceFirst(" 00:00:00.*|(?<=:\\d\\d)[Z+-].*", ""))
                                .toList(),
                statistics.stream()
                        .flatMap(found -> found.figures().stream())
                        .map(figure -> fact(figure, type))
                        .toList(),
                statistics
                        .map(found -> choices.apply(found.commonest(), found.estimated()))
                        .orElse(List.of()),
                note,
                offered);
    }

    private static Choice choice(String label, long count, long rows, boolean estimated, String condition) {
        String sign = estimated ? "≈" : "";
        long shown = estimated ? new BigDecimal(count, new MathContext(3)).longValue() : count;
        return new Choice(label, sign + Figures.count(shown), sign + Wording.percent(count, rows), count, condition);
    }

    private static Fact fact(Statistics.Figure figure, DataType type) {
        String sign = figure.estimated() ? "≈" : "";
        String text = switch (figure.kind()) {
            case DISTINCT ->
                Figures.count(new BigDecimal(figure.text(), new MathContext(figure.estimated() ? 3 : 0)).longValue());
            case MINIMUM, MAXIMUM -> Wording.value(type, figure.text());
            case MEAN, DEVIATION -> Wording.value(DataType.DOUBLE, rounded(figure));
            default -> Wording.value(type, type.isDouble() ? rounded(figure) : figure.text());
        };
        return new Fact(requireNonNull(NAMES.get(figure.kind())), sign + text, sign + figure.text());
    }

    /** To a few digits, but never within the whole part. */
    private static String rounded(Statistics.Figure figure) {
        String exact = figure.text();
        if (!CellFormat.isFiniteNumber(DataType.DOUBLE, exact)) {
            return exact;
        }
        BigDecimal number = new BigDecimal(exact);
        BigDecimal rounded = number.round(new MathContext(figure.estimated() ? ESTIMATED_DIGITS : DIGITS));
        return ValueText.of(
                (rounded.scale() < 0 && !exact.contains("e") ? number.setScale(0, RoundingMode.HALF_UP) : rounded)
                        .doubleValue());
    }
}
