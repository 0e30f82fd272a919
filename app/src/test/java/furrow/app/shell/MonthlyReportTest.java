package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.grid.GridModel;
import furrow.app.workspace.Workspace;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javafx.event.ActionEvent;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;

/** Revenue by month and region, with totals: made with the mouse, checked against DuckDB, and kept in a workspace. */
class MonthlyReportTest extends WindowFixture {
    private static final List<String> REGIONS = List.of("East", "North", "West");

    private Path sales = Path.of("");

    @Test
    void theReportIsDraggedTogetherAndReturnsAfterARestart() throws IOException, SQLException {
        sales = writeSales();
        act(() -> live.drop(sales));
        live.awaitCells();
        perform("pivot.builder");
        drag(cell(-1, 0), "ROWS");
        choose("Bin of date", "month");
        drag(boundsOf("region, text"), "COLUMNS");
        drag(boundsOf("revenue, double"), "VALUES");
        press("Remove Count of rows");
        expect(fromDuckDb("sum(revenue)", "true"));
        assertThat(get(() -> live.grid().type(0).toString())).isEqualTo("date");
        assertThat(get(() -> live.grid().format(0).styled("2024-02-01"))).isEqualTo("Feb 2024");
        assertThat(get(() -> live.grid().format(1).styled("171844828.60475007")))
                .isEqualTo("171,844,828.60");

        act(() -> {
            live.grid().focus(6, 0, false);
            live.grid().focus(6, 1, true);
        });
        perform("copy.names");
        live.awaitIdle();
        assertThat(get(() -> Clipboard.getSystemClipboard().getString()))
                .isEqualTo("date (month)\tEast\nTotal\t"
                        + get(() -> live.grid().shown(6, 1).orElseThrow().strip()) + "\n");

        choose("Measure of revenue", "median");
        drag(boundsOf("channel, text"), "FILTERS");
        enter("Filter the rows by channel", "=web");
        List<String> medians = fromDuckDb("median(revenue)", "channel = 'web'");
        expect(medians);
        enter("Name of the pivot", "Web");

        press("New pivot");
        live.await("the rows", () -> live.grid().rows() > medians.size());
        drag(boundsOf("region, text"), "ROWS");
        drag(boundsOf("channel, text"), "ROWS");
        live.await("two levels", () -> live.grid().rows() == 10);
        live.awaitCells();
        Bounds east = cell(0, 0);
        pointAt(east.getMinX() + 8, east.getCenterY());
        robot.clickOn();
        live.await("the fold", () -> live.grid().rows() == 8);
        press("Show Web");
        expect(medians);

        save(folder.resolve("report.furrow"));
        Workspace saved = get(live.window.workspace()::capture);
        restart();
        expect(medians);
        assertThat(get(live.window.workspace()::capture)).isEqualTo(saved);
        press("Show Pivot 1");
        live.await(
                "the folded pivot",
                () -> live.grid().columns() == 3 && live.grid().rows() == 8);
    }

    private Path writeSales() throws IOException {
        Random random = new Random(17);
        return write(
                "sales.csv",
                IntStream.range(0, 3000)
                        .mapToObj(_ -> String.join(
                                ",",
                                LocalDate.of(2024, 1, 1)
                                        .plusDays(random.nextInt(182))
                                        .toString(),
                                REGIONS.get(random.nextInt(REGIONS.size())),
                                random.nextBoolean() ? "web" : "shop",
                                random.nextInt(50) == 0
                                        ? ""
                                        : Double.toString(random.nextInt(1, 99) * random.nextDouble(900))))
                        .collect(Collectors.joining("\n", "date,region,channel,revenue\n", "\n")));
    }

    /** A line for each month and one for all, with the figure of each region and of all. */
    private List<String> fromDuckDb(String figure, String condition) throws SQLException {
        String cells = REGIONS.stream()
                .map(region -> figure + " FILTER (region = '" + region + "')")
                .collect(Collectors.joining(", "));
        String query = "SELECT coalesce(month::TEXT, 'Total'), " + cells + ", " + figure
                + " FROM (SELECT *, date_trunc('month', date)::DATE AS month FROM read_csv('" + sales + "')) WHERE "
                + condition + " GROUP BY ROLLUP (month) ORDER BY month NULLS LAST";
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duck.createStatement();
                ResultSet rows = sql.executeQuery(query)) {
            List<String> lines = new ArrayList<>();
            while (rows.next()) {
                StringBuilder line = new StringBuilder(rows.getString(1));
                for (int column = 2; column <= REGIONS.size() + 2; column++) {
                    line.append(String.format(Locale.ROOT, "|%.5f", rows.getDouble(column)));
                }
                lines.add(line.toString());
            }
            return lines;
        }
    }

    private void expect(List<String> lines) {
        live.await(lines.toString(), () -> live.isFilled() && lines().equals(lines));
        live.awaitCells();
    }

    /** The sums of doubles that two programs give differ in their last digits. */
    private List<String> lines() {
        GridModel grid = live.grid();
        return LongStream.range(0, Math.min(grid.rows(), 10))
                .mapToObj(row -> IntStream.range(0, grid.columns())
                        .mapToObj(column -> grid.shown(row, column).orElse("").strip())
                        .map(cell -> cell.matches("[\\d.]+")
                                ? new BigDecimal(cell)
                                        .setScale(5, RoundingMode.HALF_UP)
                                        .toString()
                                : cell)
                        .collect(Collectors.joining("|")))
                .toList();
    }

    /** Drops what is at a place on the end of one of the builder's areas. */
    private void drag(Bounds from, String area) {
        Bounds to = boundsOf(area);
        pointAt(from.getCenterX(), from.getCenterY());
        robot.drag();
        pointAt(to.getCenterX(), to.getMaxY() - 2);
        robot.drop();
        live.awaitCells();
    }

    /** In one jump: the robot's own moves take most of a second. */
    private void pointAt(double x, double y) {
        robot.robotContext().getMouseRobot().move(new Point2D(x, y));
    }

    private void press(String button) {
        Node found = named(button);
        act(((Button) found)::fire);
    }

    private void enter(String field, String text) {
        TextField found = (TextField) named(field);
        act(() -> {
            found.setText(text);
            found.fireEvent(new ActionEvent());
        });
    }

    @SuppressWarnings("unchecked")
    private void choose(String name, String choice) {
        Node box = named(name);
        act(() -> ((ComboBox<String>) box).getSelectionModel().select(choice));
        live.await("the choice", () -> box.getScene() == null);
        live.awaitCells();
    }

    private Bounds boundsOf(String name) {
        Node node = named(name);
        return get(() -> node.localToScreen(node.getLayoutBounds()));
    }
}
