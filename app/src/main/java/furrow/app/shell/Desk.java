package furrow.app.shell;

import javafx.beans.property.BooleanProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** The tables, between the editor and the panels. Those two are as high as they need, or as they were dragged. */
final class Desk extends SplitPane {
    private static final double EDITOR_SHARE = 0.35;
    private static final double PANELS_SHARE = 0.26;
    /** A part that is dragged to within this many pixels of its least height folds. */
    private static final double SNAP = 16;

    /** In a low window the two give way to leave the tables this much, as far as their least heights allow. */
    private static final double TABLES_ROOM = 270;

    /** Each property says whether its part is open, rather than folded to its least height. */
    Desk(Region editor, BooleanProperty editorOpen, Region tables, Region panels, BooleanProperty panelsOpen) {

        setOrientation(Orientation.VERTICAL);
        getItems()
                .addAll(new Part(editor, editorOpen, EDITOR_SHARE), tables, new Part(panels, panelsOpen, PANELS_SHARE));
    }

    private boolean isOnDivider(MouseEvent mouse) {
        Node node = mouse.getTarget() instanceof Node target ? target : null;
        while (node != null && !equals(node.getParent())) {
            node = node.getParent();
        }
        return node != null && node.getStyleClass().contains("split-pane-divider");
    }

    /** A split pane heeds only the least and greatest heights, so the two are equal except during a drag. */
    private final class Part extends StackPane {
        private final Region content;
        private final BooleanProperty open;
        private final double share;
        private double dragged;
        private double beforeDrag = -1;

        Part(Region content, BooleanProperty open, double share) {
            super(content);
            this.content = content;
            this.open = open;
            this.share = share;
            setResizableWithParent(this, false);
            open.subscribe((_, _) -> requestLayout());
            Desk.this.heightProperty().subscribe((_, _) -> requestLayout());
            Desk.this.addEventFilter(MouseEvent.MOUSE_PRESSED, mouse -> {
                if (isOnDivider(mouse)) {
                    beforeDrag = getHeight();
                    requestLayout();
                }
            });
            Desk.this.addEventFilter(MouseEvent.MOUSE_RELEASED, _ -> endDrag());
        }

        private void endDrag() {
            if (beforeDrag >= 0) {
                if (getHeight() != beforeDrag) {
                    open.set(getHeight() > least() + SNAP);
                    dragged = open.get() ? getHeight() : 0;
                }
                beforeDrag = -1;
                requestLayout();
            }
        }

        @Override
        protected double computeMinHeight(double width) {
            return beforeDrag >= 0 ? least() : wanted();
        }

        @Override
        protected double computeMaxHeight(double width) {
            return beforeDrag >= 0 ? Double.MAX_VALUE : wanted();
        }

        private double least() {
            return content.minHeight(getWidth());
        }

        private double wanted() {
            double whole = Desk.this.getHeight();
            double spare = whole - TABLES_ROOM;
            double height = dragged > 0
                    ? Math.min(dragged, spare)
                    : Math.min(content.prefHeight(getWidth()), Math.min(share * whole, spare / 2));
            return Math.ceil(open.get() ? Math.max(least(), height) : least());
        }
    }
}
