package furrow.app.chart;

import furrow.app.look.Controls;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** Lays out what explains a plot's colours, in lines of some width from a corner on. */
record Legends(Lettering letters, double left, double top, double width) {
    private static final Lettering.Face FACE = Lettering.Face.NAME;
    private static final int SWATCH = 10;
    private static final int SPACE = 5;
    private static final int GAP = 14;
    private static final int LONGEST_NAME = 220;
    private static final int LEVEL_WIDTH = 14;

    /**
     * The nodes of a legend, and the height that they take.
     *
     * @param entries the node of each series that got a place
     * @param more what stands for the other series, if there are any
     */
    record Laid(
            List<Node> nodes,
            Map<Series, Node> entries,
            @Nullable Node more,
            double height) {}

    Laid ramp(Plot.Ramp ramp) {
        double length = Plot.Ramp.LEVELS * LEVEL_WIDTH;
        double fixed = length + letters.width(FACE, ramp.low()) + letters.width(FACE, ramp.high()) + 2 * SPACE + GAP;
        String title = letters.cut(FACE, ramp.title(), width - fixed);
        double start = left + letters.width(FACE, title) + GAP + letters.width(FACE, ramp.low()) + SPACE;
        List<Node> nodes = new ArrayList<>(List.of(
                letters.text(FACE, title, TextAlignment.LEFT, left, top),
                letters.text(FACE, ramp.low(), TextAlignment.RIGHT, start - SPACE, top),
                letters.text(FACE, ramp.high(), TextAlignment.LEFT, start + length + SPACE, top)));
        for (int level = 0; level < Plot.Ramp.LEVELS; level++) {
            nodes.add(new Pen()
                    .rectangle(start + level * LEVEL_WIDTH, swatchTop(top), LEVEL_WIDTH, SWATCH)
                    .shape("heat-" + level));
        }
        return new Laid(nodes, Map.of(), null, lineHeight());
    }

    /** The series from one on, as many as fit in so many lines. */
    Laid series(List<Series> all, int first, int mostLines) {
        Map<Series, Node> entries = new LinkedHashMap<>();
        double reserved = letters.width(FACE, more(all.size()));
        double x = 0;
        int line = 0;
        for (Series one : all.subList(first, all.size())) {
            String name =
                    letters.cut(FACE, one.name(), Math.min(LONGEST_NAME, width - reserved - SWATCH - SPACE - GAP));
            double own = SWATCH + SPACE + letters.width(FACE, name);
            boolean lastLine = line == mostLines - 1;
            boolean ends = first == 0 && one.equals(all.getLast());
            if (x > 0 && x + own > width - (lastLine && !ends ? reserved + GAP : 0)) {
                if (lastLine) {
                    break;
                }
                x = 0;
                line++;
            }
            entries.put(one, entry(one, name, left + x, top + line * lineHeight()));
            x += own + GAP;
        }
        List<Node> nodes = new ArrayList<>(entries.values());
        if (entries.size() == all.size()) {
            return new Laid(nodes, entries, null, all.isEmpty() ? 0 : (line + 1) * lineHeight());
        }
        Text more = letters.text(
                FACE,
                more(all.size() - entries.size()),
                TextAlignment.RIGHT,
                left + width,
                top + (mostLines - 1) * lineHeight());
        nodes.add(Controls.styled(more, "more"));
        return new Laid(nodes, entries, more, mostLines * lineHeight());
    }

    private Node entry(Series one, String name, double x, double y) {
        Group entry = new Group(
                new Pen()
                        .rectangle(Math.rint(x), swatchTop(y), SWATCH, SWATCH)
                        .shape("swatch " + Pen.inkOf(one.number())),
                letters.text(FACE, name, TextAlignment.LEFT, x + SWATCH + SPACE, y));
        entry.setPickOnBounds(true);
        entry.setAccessibleText(one.name());
        return one.hidden() ? Controls.styled(entry, "entry", "hidden") : Controls.styled(entry, "entry");
    }

    private double swatchTop(double lineTop) {
        return Math.rint(lineTop + (letters.height(FACE) - SWATCH) / 2);
    }

    private double lineHeight() {
        return letters.height(FACE) + 3;
    }

    private static String more(int count) {
        return count + " more ›";
    }
}
