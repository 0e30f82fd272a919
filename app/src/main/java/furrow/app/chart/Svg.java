package furrow.app.chart;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.Locale;
import java.util.stream.Collectors;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.image.ImageView;
import javafx.scene.paint.Paint;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.SVGPath;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import javafx.scene.transform.Rotate;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** Writes the shapes of a picture as SVG, with the colours and fonts that the theme gave them. Texts stay texts. */
final class Svg {
    private final XMLStreamWriter out;
    private int clips;

    private Svg(XMLStreamWriter out) {
        this.out = out;
    }

    static byte[] of(Picture picture) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            XMLStreamWriter out = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, "UTF-8");
            new Svg(out).document(picture);
            out.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return bytes.toByteArray();
    }

    private void document(Picture picture) throws XMLStreamException {
        out.writeStartDocument("UTF-8", "1.0");
        start("svg", "xmlns", "http://www.w3.org/2000/svg", "xmlns:xlink", "http://www.w3.org/1999/xlink");
        place(picture.getWidth(), picture.getHeight());
        out.writeAttribute("viewBox", "0 0 " + number(picture.getWidth()) + " " + number(picture.getHeight()));
        for (Node child : picture.getChildren()) {
            write(child);
        }
        out.writeEndDocument();
    }

    private void write(Node node) throws XMLStreamException {
        if (!node.isVisible()) {
            return;
        }
        switch (node) {
            case Group group -> group(group);
            case SVGPath path -> path(path);
            case Text text -> text(text);
            case ImageView view -> image(view);
            default -> throw new IllegalArgumentException("a picture holds no " + node);
        }
        out.writeEndElement();
        out.writeCharacters("\n");
    }

    private void group(Group group) throws XMLStreamException {
        start("g");
        if (group.getClip() instanceof Rectangle clip) {
            String id = "clip" + ++clips;
            out.writeAttribute("clip-path", "url(#" + id + ")");
            start("clipPath", "id", id);
            start("rect", "x", number(clip.getX()), "y", number(clip.getY()));
            place(clip.getWidth(), clip.getHeight());
            out.writeEndElement();
            out.writeEndElement();
        }
        for (Node child : group.getChildren()) {
            write(child);
        }
    }

    private void path(SVGPath path) throws XMLStreamException {
        start("path", "fill", colour(path.getFill()));
        if (path.getStroke() != null) {
            attributes(
                    "stroke", colour(path.getStroke()),
                    "stroke-width", number(path.getStrokeWidth()),
                    "stroke-linejoin", path.getStrokeLineJoin().name().toLowerCase(Locale.ROOT));
        }
        if (!path.getStrokeDashArray().isEmpty()) {
            attributes(
                    "stroke-dasharray",
                    path.getStrokeDashArray().stream().map(Svg::number).collect(Collectors.joining(" ")));
        }
        if (path.getOpacity() < 1) {
            attributes("opacity", number(path.getOpacity()));
        }
        attributes("d", path.getContent());
    }

    /** A text is anchored as it was aligned, so that it keeps its place where another font has to stand in. */
    private void text(Text text) throws XMLStreamException {
        double share = Lettering.share(text.getTextAlignment());
        Font font = text.getFont();
        start(
                "text",
                "x",
                number(text.getX() + share * text.getLayoutBounds().getWidth()),
                "y",
                number(text.getY()),
                "text-anchor",
                share == 0 ? "start" : share == 1 ? "end" : "middle",
                "font-family",
                "'" + font.getFamily() + "', Arial, sans-serif",
                "font-size",
                number(font.getSize()),
                "font-weight",
                font.getStyle().contains("Bold") ? "bold" : "normal",
                "fill",
                colour(text.getFill()));
        if (!text.getTransforms().isEmpty() && text.getTransforms().getFirst() instanceof Rotate turn) {
            attributes(
                    "transform",
                    "rotate(" + number(turn.getAngle()) + " " + number(turn.getPivotX()) + " "
                            + number(turn.getPivotY()) + ")");
        }
        // XML has no way to write these.
        out.writeCharacters(text.getText().replaceAll("[\\p{Cs}\\x{FFFE}\\x{FFFF}]", "\uFFFD"));
    }

    private void image(ImageView view) throws XMLStreamException {
        start("image", "x", number(view.getX()), "y", number(view.getY()), "preserveAspectRatio", "none");
        place(view.getFitWidth(), view.getFitHeight());
        attributes(
                "xlink:href",
                "data:image/png;base64,"
                        + Base64.getEncoder()
                                .encodeToString(Png.of(view.getImage()).bytes()));
    }

    private void place(double width, double height) throws XMLStreamException {
        attributes("width", number(width), "height", number(height));
    }

    private void start(String element, String... namesAndValues) throws XMLStreamException {
        out.writeStartElement(element);
        attributes(namesAndValues);
    }

    private void attributes(String... namesAndValues) throws XMLStreamException {
        for (int at = 0; at < namesAndValues.length; at += 2) {
            out.writeAttribute(namesAndValues[at], namesAndValues[at + 1]);
        }
    }

    private static String colour(@Nullable Paint paint) {
        int argb = paint == null ? 0 : Pen.argb(paint);
        return argb >>> 24 == 0 ? "none" : "#%06x".formatted(argb & 0xFFFFFF);
    }

    private static String number(double value) {
        return BigDecimal.valueOf(Math.round(100 * value), 2)
                .stripTrailingZeros()
                .toPlainString();
    }
}
