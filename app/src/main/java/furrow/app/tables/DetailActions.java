package furrow.app.tables;

import static furrow.app.actions.Action.Menu.TABLE;

import furrow.app.actions.Actions;
import furrow.app.actions.Palette;
import furrow.app.text.Visible;
import furrow.app.work.Notices;
import furrow.engine.column.DataType;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.scene.layout.Region;

/** The actions that show another table's matching rows under the selected table, and stop that. */
public final class DetailActions {
    private DetailActions() {}

    /** {@code show} and {@code close} put a sheet over the window and take it away. */
    public static void install(Actions actions, Tables tables, Notices notices, Consumer<Region> show, Runnable close) {
        actions.add(
                "details.show",
                "Show Details From…",
                TABLE,
                "",
                () -> tables.selected().get().filter(table -> table.grid().columns() > 0),
                table -> {
                    int focused = table.grid().selection().column();
                    List<Palette.Choice> choices = choices(
                            tables,
                            table,
                            table.grid().name(focused),
                            table.grid().type(focused));
                    if (choices.isEmpty()) {
                        notices.tell("No other open table has a column like "
                                + table.grid().label(focused) + ". Open one, or select a cell of the key.");
                    } else {
                        show.accept(Palette.of(
                                "The column that matches " + table.grid().label(focused), choices, close));
                    }
                });
        actions.add(
                "details.stop",
                "Stop Showing Details",
                TABLE,
                "",
                () -> tables.selected()
                        .get()
                        .filter(table -> table.detail().get().isPresent()),
                table -> table.detail().set(Optional.empty()));
    }

    /** The columns of the other tabs that could hold the same values, those with a like name first. */
    private static List<Palette.Choice> choices(Tables tables, OpenTable leader, String column, DataType type) {
        String own = column.toLowerCase(Locale.ROOT);
        return tables.open().stream()
                .filter(other -> !other.equals(leader))
                .flatMap(other -> other.source().stream()
                        .flatMap(rows -> IntStream.range(0, rows.width())
                                .filter(position ->
                                        areAlike(type, rows.column(position).type()))
                                .mapToObj(position ->
                                        Map.entry(other, rows.names().get(position)))))
                .sorted(Comparator.comparingInt(found -> {
                    String name = found.getValue().toLowerCase(Locale.ROOT);
                    return name.equals(own) ? 0 : name.contains(own) || own.contains(name) ? 1 : 2;
                }))
                .map(found -> new Palette.Choice(
                        found.getKey().title() + ": " + Visible.of(found.getValue()),
                        "",
                        () -> leader.detail()
                                .set(Optional.of(
                                        new ViewState.Detail(found.getKey().name(), found.getValue(), column)))))
                .toList();
    }

    private static boolean areAlike(DataType one, DataType other) {
        return one.kind() == other.kind() || (one.isQuantity() && other.isQuantity());
    }
}
