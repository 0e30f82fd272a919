package furrow.app.editor;

import javafx.beans.property.BooleanProperty;
import javafx.scene.control.ScrollPane.ScrollBarPolicy;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;

/** Scrolls the script. It is at least one line high, and would like room for all lines and one more. */
final class ScriptPane extends VirtualizedScrollPane<CodeArea> {
    private static final int FEWEST_LINES = 3;

    private final CodeArea area;
    private double lineHeight = 20;

    ScriptPane(CodeArea area, BooleanProperty open) {
        super(area);
        this.area = area;
        area.totalHeightEstimateProperty().addListener((_, _, height) -> {
            double measured = height == null
                    ? 0
                    : Math.round(height / area.getParagraphs().size());
            lineHeight = measured > 0 ? measured : lineHeight;
            requestLayout();
        });
        open.subscribe(shown -> {
            setHbarPolicy(shown ? ScrollBarPolicy.AS_NEEDED : ScrollBarPolicy.NEVER);
            setVbarPolicy(shown ? ScrollBarPolicy.AS_NEEDED : ScrollBarPolicy.NEVER);
        });
    }

    @Override
    protected double computeMinHeight(double width) {
        return heightOf(1);
    }

    @Override
    protected double computePrefHeight(double width) {
        return heightOf(Math.max(FEWEST_LINES, area.getParagraphs().size() + 1));
    }

    private double heightOf(int lines) {
        return area.snappedTopInset() + lines * lineHeight + area.snappedBottomInset();
    }
}
