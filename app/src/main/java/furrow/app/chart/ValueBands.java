package furrow.app.chart;

import furrow.engine.chart.Measure;
import furrow.engine.chart.Split;
import furrow.engine.column.DataType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A band of equal width for each value of a column; or one band for all rows, if the column's name is empty. */
record ValueBands(String column, DataType type, Split division, List<Bands.Band> all, String title) implements Bands {
    /** Texts come in the order of a pivot's rows, or else of the alphabet; all other types by value. */
    static ValueBands of(Breakdown breakdown, String column, int most) {
        Request request = breakdown.request();
        DataType type = request.type(column);
        boolean asTheyCome = type.isText()
                && (request.pivot().isPivot()
                        || request.kind() == Kind.BAR
                        || request.kind().isTrend());
        Measure rank = request.isMeasured() && !request.state().y().isEmpty()
                ? breakdown.measure(request.state().y().getFirst())
                : Measure.COUNT;
        Split split = breakdown.split(column, most, rank, asTheyCome ? Split.Order.APPEARANCE : Split.Order.VALUE);
        List<String> labels = split.isWhole() ? List.of("") : Wording.values(type, split.values());
        List<Band> bands = IntStream.range(0, split.count())
                .mapToObj(part -> new Band(part, 0, 0, labels.get(part)))
                .toList();
        return new ValueBands(column, type, split, spaced(bands), breakdown.title(List.of(column)));
    }

    /** The same bands, with the greatest figure first. */
    ValueBands highestFirst(IntToDoubleFunction figure) {
        double[] figures = IntStream.range(0, all.size()).mapToDouble(figure).toArray();
        List<Band> sorted = all.stream()
                .sorted(Comparator.comparingDouble(band -> -figures[band.part()]))
                .toList();
        return new ValueBands(column, type, division, spaced(sorted), title);
    }

    boolean isMissing(Band band) {
        return division.values().get(band.part()) == null;
    }

    @Override
    public Axis axis() {
        List<Axis.Mark> marks = all.stream()
                .map(band -> new Axis.Mark(band.middle(), band.label(), ""))
                .toList();
        return new Axis(title, marks, type.isText() ? Axis.Look.NAMED : Axis.Look.BARE, null);
    }

    @Override
    public String per() {
        return "";
    }

    @Override
    public Probe.Brush pick(int first, int last) {
        List<@Nullable String> picked = new ArrayList<>();
        all.subList(first, last + 1)
                .forEach(band -> picked.add(division.values().get(band.part())));
        return new Probe.Brush(
                area(first, last),
                division.isWhole() ? List.of() : List.of(Picks.among(column, type, picked)),
                null,
                null);
    }

    @Override
    public Optional<Band> find(@Nullable String exact) {
        return all.stream()
                .filter(band ->
                        division.isWhole() || Objects.equals(division.values().get(band.part()), exact))
                .findFirst();
    }

    private static List<Band> spaced(List<Band> bands) {
        double count = bands.size();
        return IntStream.range(0, bands.size())
                .mapToObj(at -> new Band(
                        bands.get(at).part(),
                        at / count,
                        (at + 1) / count,
                        bands.get(at).label()))
                .toList();
    }
}
