package furrow.app.chart;

import furrow.app.text.Figures;
import furrow.engine.chart.Line;
import furrow.engine.chart.Measure;
import furrow.engine.chart.Totals;
import furrow.engine.column.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A candle for each period, above bars of its volume. It opens with the first column's first value and closes with the
 * last column's last, so ticks and ready-made candles are drawn the same way.
 */
final class CandlePlot {
    private static final int CANDLE_WIDTH = 6;
    private static final double FILLED = 0.7;
    private static final double THICKEST_CANDLE = 24;

    // The share of a panel that the volume takes, and where the prices begin.
    private static final double VOLUME_SHARE = 0.18;
    private static final double PRICES_FROM = 0.24;

    private final Breakdown breakdown;
    private final ChartState state;
    private final BinBands bands;
    private final Heights prices;
    private final Heights volumes;
    private final List<Line> lines;
    private final @Nullable Totals traded;
    private final List<Map<Bands.Band, Candle>> panels = new ArrayList<>();

    /** Its prices are keys. */
    private record Candle(long rows, long open, long high, long low, long close, double volume) {}

    private CandlePlot(Breakdown breakdown) {
        this.breakdown = breakdown;
        Request request = breakdown.request();
        state = request.state();
        bands = (BinBands) Bands.alongX(breakdown, Math.max(3, breakdown.width() / CANDLE_WIDTH));
        DataType type = breakdown.commonType(state.y());
        prices = new Heights(
                breakdown,
                type,
                request.uses(ChartState.Option.LOG_Y),
                true,
                breakdown.height() / Ruler.MARK_HEIGHT + 1);
        volumes = new Heights(breakdown, DataType.DOUBLE, false, true, 5);
        lines = state.y().stream()
                .map(name -> Line.of(
                        breakdown.job(),
                        bands.division(),
                        List.of(breakdown.panels()),
                        breakdown.columnAs(type, name),
                        prices.allowed()))
                .toList();
        traded = state.second().isEmpty()
                ? null
                : Totals.of(
                        breakdown.job(),
                        List.of(bands.division(), breakdown.panels()),
                        Measure.sum(request.column(state.second())));
        for (int panel = 0; panel < breakdown.panels().count(); panel++) {
            panels.add(candles(panel));
        }
    }

    static Plot of(Breakdown breakdown) {
        CandlePlot plot = new CandlePlot(breakdown);
        long rows = plot.panels.stream()
                .flatMap(panel -> panel.values().stream())
                .mapToLong(Candle::rows)
                .sum();
        return breakdown.plot(plot::content, new Plot.Legend(List.of()), false, breakdown.caption(rows));
    }

    private Map<Bands.Band, Candle> candles(int panel) {
        Map<Bands.Band, Candle> candles = new LinkedHashMap<>();
        for (Bands.Band band : bands.all()) {
            List<Line.Stretch> parts = lines.stream()
                    .flatMap(line -> line.stretch(band.part(), panel).stream())
                    .toList();
            if (parts.size() == lines.size()) {
                Candle candle = new Candle(
                        parts.getFirst().rows(),
                        parts.getFirst().firstY(),
                        parts.stream().mapToLong(Line.Stretch::high).max().orElseThrow(),
                        parts.stream().mapToLong(Line.Stretch::low).min().orElseThrow(),
                        parts.getLast().lastY(),
                        traded == null ? 0 : traded.value(band.part(), panel));
                prices.include(panel, candle.low);
                prices.include(panel, candle.high);
                volumes.includeNumber(panel, candle.volume);
                volumes.includeBase(panel, candle.volume);
                candles.put(band, candle);
            }
        }
        return candles;
    }

    private Plot.Content content(int panel) {
        Axis price = prices.axis(
                panel, (state.y().size() > 1 ? "price" : breakdown.title(state.y())) + bands.per(), Axis.Look.RULED);
        Axis volume = volumes.axis(panel, breakdown.title(List.of(state.second())), Axis.Look.BARE);
        return new Plot.Content(
                bands.axis(),
                price.squeezed(this::aboveVolume),
                traded == null
                        ? null
                        : new Axis(
                                volume.title(),
                                List.of(volume.marks().getLast().moved(share -> share * VOLUME_SHARE)),
                                volume.look(),
                                null),
                Stream.concat(figures(panel, true).stream(), figures(panel, false).stream())
                        .toList(),
                new BandProbe(state.x(), bands, band -> spot(panel, band)));
    }

    private List<Figure> figures(int panel, boolean rising) {
        Ruler up = prices.ruler(panel);
        List<Area> shapes = new ArrayList<>();
        List<Area> bars = new ArrayList<>();
        panels.get(panel).forEach((band, candle) -> {
            if ((candle.close >= candle.open) == rising) {
                double filled = Math.min(FILLED, THICKEST_CANDLE / (breakdown.width() * (band.to() - band.from())));
                Area body = band.lane(
                        filled, 0, 1, aboveVolume(up.share(candle.open)), aboveVolume(up.share(candle.close)));
                shapes.add(body);
                shapes.add(body.narrowed(0)
                        .between(aboveVolume(up.share(candle.low)), aboveVolume(up.share(candle.high))));
                if (candle.volume != 0) {
                    bars.add(body.between(
                            VOLUME_SHARE * volumes.shareOf(panel, 0),
                            VOLUME_SHARE * volumes.shareOf(panel, candle.volume)));
                }
            }
        });
        String style = rising ? "rising" : "falling";
        return List.of(
                new Figure.Blocks(0, style + " volume", bars, false), new Figure.Blocks(0, style, shapes, false));
    }

    private Probe.Spot spot(int panel, Bands.Band band) {
        Candle candle = panels.get(panel).get(band);
        Ruler up = prices.ruler(panel);
        LongFunction<String> price = key -> Wording.value(up.range().type(), up.text(key));
        String facts = candle == null
                ? "No rows"
                : "open: " + price.apply(candle.open)
                        + "\nhigh: " + price.apply(candle.high)
                        + "\nlow: " + price.apply(candle.low)
                        + "\nclose: " + price.apply(candle.close)
                        + (traded == null
                                ? ""
                                : "\n" + breakdown.title(List.of(state.second())) + ": "
                                        + Wording.number(candle.volume))
                        + "\n" + Figures.count(candle.rows, "row");
        return new Probe.Spot(Area.band(band.from(), band.to()), band.label() + "\n" + facts, List.of());
    }

    private double aboveVolume(double share) {
        return traded == null ? share : PRICES_FROM + share * (1 - PRICES_FROM);
    }
}
