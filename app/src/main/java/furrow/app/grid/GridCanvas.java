package furrow.app.grid;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.beans.Observable;
import javafx.css.CssMetaData;
import javafx.css.Styleable;
import javafx.css.StyleableProperty;
import javafx.css.StyleablePropertyFactory;
import javafx.scene.canvas.Canvas;
import javafx.scene.paint.Paint;
import javafx.scene.text.Font;

/** The surface that a grid is drawn on. Its colours and fonts come from the theme's {@code -grid-*} properties. */
final class GridCanvas extends Canvas {
    private static final StyleablePropertyFactory<GridCanvas> STYLES =
            new StyleablePropertyFactory<>(Canvas.getClassCssMetaData());

    /** The things that have a colour. */
    enum Ink {
        BACKGROUND,
        STRIPE,
        LINE,
        TEXT,
        NUMBER,
        TIME,
        MISSING,
        HEADER,
        HEADER_LINE,
        HEADER_TEXT,
        MUTED,
        SELECTION,
        ACCENT,
        SKETCH,
        HEAT,
        FOUND,
        TOTAL,
        CHANGED,
        CHANGED_SIGN,
        ADDED,
        REMOVED
    }

    /** The things that have a font. */
    enum Face {
        CELL,
        TOTAL,
        NAME,
        TYPE
    }

    private final Map<Ink, StyleableProperty<Paint>> inks = new EnumMap<>(Ink.class);
    private final Map<Face, StyleableProperty<Font>> faces = new EnumMap<>(Face.class);

    GridCanvas(Runnable restyled) {
        getStyleClass().add("cells");
        for (Ink ink : Ink.values()) {
            StyleableProperty<Paint> property = STYLES.createStyleablePaintProperty(
                    this, ink.name(), cssName(ink), canvas -> requireNonNull(canvas.inks.get(ink)));
            inks.put(ink, property);
            ((Observable) property).subscribe(restyled);
        }
        for (Face face : Face.values()) {
            StyleableProperty<Font> property = STYLES.createStyleableFontProperty(
                    this, face.name(), cssName(face) + "-font", canvas -> requireNonNull(canvas.faces.get(face)));
            faces.put(face, property);
            ((Observable) property).subscribe(restyled);
        }
    }

    Paint paint(Ink ink) {
        return requireNonNull(inks.get(ink)).getValue();
    }

    Font font(Face face) {
        return requireNonNull(faces.get(face)).getValue();
    }

    /** Fills the part of a rectangle that is on the canvas: a selection can be billions of pixels tall. */
    void fill(Ink ink, double left, double top, double right, double bottom) {
        double x = Math.max(0, left);
        double y = Math.max(0, top);
        double width = Math.min(getWidth(), right) - x;
        double height = Math.min(getHeight(), bottom) - y;
        if (width > 0 && height > 0) {
            getGraphicsContext2D().setFill(paint(ink));
            getGraphicsContext2D().fillRect(x, y, width, height);
        }
    }

    /** Draws a thin line along the inside of a rectangle. */
    void frame(Ink ink, double left, double top, double right, double bottom) {
        fill(ink, left, top, right, top + 1);
        fill(ink, left, bottom - 1, right, bottom);
        fill(ink, left, top, left + 1, bottom);
        fill(ink, right - 1, top, right, bottom);
    }

    @Override
    public List<CssMetaData<? extends Styleable, ?>> getCssMetaData() {
        return STYLES.getCssMetaData();
    }

    private static String cssName(Enum<?> role) {
        return "-grid-" + role.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
