package furrow.app.chart;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and picks whole bands along x. */
record BandProbe(String column, Bands bands, Function<Bands.Band, Probe.Spot> reader) implements Probe {
    @Override
    public Optional<Spot> spot(double x, double y) {
        return bands.near(x).map(reader);
    }

    @Override
    public Optional<Brush> brush(Area dragged) {
        return bands.between(dragged.left(), dragged.right());
    }

    @Override
    public List<Area> find(Map<String, @Nullable String> row) {
        return bands.find(row.get(column)).map(band -> Area.band(band.from(), band.to())).stream()
                .toList();
    }

    @Override
    public double[] stops() {
        return bands.all().stream()
                .mapToDouble(Bands.Band::middle)
                .filter(share -> share >= 0 && share <= 1)
                .toArray();
    }
}
