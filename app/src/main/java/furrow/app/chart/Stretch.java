package furrow.app.chart;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the shares of an axis move when it shows another range: they are scaled, and then shifted. */
record Stretch(double factor, double shift, @Nullable Ruler ruler) {
    static final Stretch NONE = new Stretch(1, 0, null);

    /** From an axis that was drawn for one zoom to another. */
    static Stretch of(Axis axis, List<String> drawnZoom, List<String> wantedZoom) {
        Ruler drawn = axis.ruler();
        if (drawn == null || drawnZoom.equals(wantedZoom)) {
            return NONE;
        }
        Ruler wanted = drawn.showing(Request.zoomed(drawn.whole(), wantedZoom));
        double from = drawn.share(wanted.range().first());
        double factor = (1 - 2 * drawn.inset()) / (drawn.share(wanted.range().last()) - from);
        return Double.isFinite(factor) ? new Stretch(factor, drawn.inset() - from * factor, wanted) : NONE;
    }

    /** How many times larger or smaller things get. */
    double degree() {
        return Math.max(factor, 1 / factor);
    }

    Axis applyTo(Axis axis) {
        if (ruler == null) {
            return axis;
        }
        // The names of periods stay with their bands.
        boolean named = !axis.marks().equals(requireNonNull(axis.ruler()).marks());
        return named
                ? axis.squeezed(share -> share * factor + shift)
                : new Axis(axis.title(), ruler.marks(), axis.look(), ruler);
    }
}
