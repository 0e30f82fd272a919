package furrow.app.chart;

import static java.util.Objects.requireNonNull;

import furrow.app.look.Controls;
import furrow.app.text.Visible;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import javafx.geometry.Bounds;
import javafx.scene.Group;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;

/** Measures and places a picture's texts, in the fonts that the theme gives to its hidden samples. */
final class Lettering extends Group {
    /** The kinds of text; each has a style class of its name. */
    enum Face {
        HEADING,
        TITLE,
        NAME,
        MARK
    }

    private final Map<Face, Text> samples = new EnumMap<>(Face.class);

    /** {@code restyled} is called when the theme or the size of text changes. */
    Lettering(Runnable restyled) {
        setVisible(false);
        for (Face face : Face.values()) {
            Text sample = styled(face, "");
            sample.fontProperty().subscribe((_, _) -> restyled.run());
            sample.fillProperty().subscribe((_, _) -> restyled.run());
            samples.put(face, sample);
            getChildren().add(sample);
        }
    }

    double width(Face face, String words) {
        return Math.ceil(measure(face, words).getWidth());
    }

    double height(Face face) {
        return Math.ceil(measure(face, "0").getHeight());
    }

    /** The words if they fit, else their start and an ellipsis. */
    String cut(Face face, String words, double room) {
        String fitting = words;
        int cells = Visible.width(words);
        for (double width = width(face, words); width > room && cells > 0; width = width(face, fitting)) {
            cells = Math.clamp((int) (cells * room / width) + 1, 0, cells - 1);
            fitting = cells == 0 ? "" : Visible.cut(words, cells);
        }
        return fitting;
    }

    /** A text whose start, middle or end is at x, as the alignment says. */
    Text text(Face face, String words, TextAlignment alignment, double x, double top) {
        Bounds box = measure(face, words);
        Text text = styled(face, words);
        text.setTextAlignment(alignment);
        text.setX(Math.rint(x - share(alignment) * box.getWidth()));
        text.setY(Math.rint(top - box.getMinY()));
        return text;
    }

    /** How much of a text lies before the place that it is aligned to. */
    static double share(TextAlignment alignment) {
        return alignment == TextAlignment.CENTER ? 0.5 : alignment == TextAlignment.RIGHT ? 1 : 0;
    }

    private Bounds measure(Face face, String words) {
        Text sample = requireNonNull(samples.get(face));
        sample.setText(words);
        return sample.getLayoutBounds();
    }

    private static Text styled(Face face, String words) {
        return Controls.styled(new Text(words), face.name().toLowerCase(Locale.ROOT));
    }
}
