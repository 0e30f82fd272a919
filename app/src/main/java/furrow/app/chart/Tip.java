package furrow.app.chart;

import furrow.app.look.Controls;
import furrow.app.text.Visible;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import javafx.geometry.Bounds;
import javafx.geometry.HPos;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.text.Text;

/** The box that says what is pointed at, with a line for each series. Of more than fit, it has the nearest. */
final class Tip extends Label {
    private static final int LINE_HEIGHT = 18;
    private static final int COLUMN_WIDTH = 330;
    private static final int MOST_COLUMNS = 2;
    private static final int LONGEST_NAME = 24;
    private static final int LONGEST_LINE = 80;

    Tip() {
        getStyleClass().add("tip");
        setContentDisplay(ContentDisplay.BOTTOM);
    }

    /** {@code height} is the pointer's share of the y axis; the box has to fit into some room. */
    void show(Probe.Spot spot, double height, Bounds room) {
        setText(spot.heading()
                .lines()
                .map(line -> Visible.cut(line, LONGEST_LINE))
                .collect(Collectors.joining("\n")));
        if (spot.readings().isEmpty()) {
            setGraphic(null);
            return;
        }
        int lines = Math.max(1, (int) room.getHeight() / LINE_HEIGHT - 4);
        int columns = Math.clamp((int) room.getWidth() / COLUMN_WIDTH, 1, MOST_COLUMNS);
        List<Probe.Reading> nearest = spot.readings().stream()
                .sorted(Comparator.comparingDouble(reading -> Math.abs(reading.y() - height)))
                .limit(spot.readings().size() <= lines * columns ? (long) lines * columns : lines)
                .toList();
        List<Probe.Reading> listed = nearest.stream()
                .sorted(Comparator.comparingDouble(reading -> -reading.y()))
                .toList();
        int perColumn = Math.ceilDiv(listed.size(), Math.ceilDiv(listed.size(), lines));
        GridPane grid = Controls.styled(new GridPane(), "readings");
        for (int at = 0; at < listed.size(); at++) {
            Probe.Reading reading = listed.get(at);
            String emphasis = listed.size() > 1 && reading.equals(nearest.getFirst()) ? "nearest" : "reading";
            Text value = Controls.styled(new Text(reading.value()), emphasis);
            GridPane.setHalignment(value, HPos.RIGHT);
            grid.addRow(
                    at % perColumn,
                    new Pen().rectangle(0, 0, 9, 9).shape("swatch " + Pen.inkOf(reading.series())),
                    Controls.styled(new Text(Visible.cut(reading.name(), LONGEST_NAME)), emphasis),
                    value);
        }
        int others = spot.readings().size() - listed.size();
        if (others > 0) {
            grid.add(
                    Controls.styled(new Text("and " + others + " further from the pointer"), "reading"),
                    0,
                    perColumn,
                    GridPane.REMAINING,
                    1);
        }
        setGraphic(grid);
    }
}
