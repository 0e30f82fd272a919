package furrow.app.tables;

import furrow.app.grid.Arrangement;
import furrow.app.grid.CellRange;
import furrow.app.grid.GridModel;
import furrow.app.grid.Sheet;
import furrow.app.grid.Unasked;
import furrow.app.text.CellFormat;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.column.DataType;
import furrow.engine.io.json.JsonText;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** What is read in the background as a grid changes: the selection's totals, the spans for heat, the focused record. */
public final class ReadingsModel {
    private static final int LONGEST_FIELD = 2000;

    private final GridModel grid;
    private final Session session;
    private final StringProperty totals = new SimpleStringProperty("");
    private final BooleanProperty recordWanted = new SimpleBooleanProperty();
    private final ObjectProperty<Row> record = new SimpleObjectProperty<>(new Row(-1, List.of()));
    private final Latest totalsReader;
    private final Latest heatReader;
    private final Latest recordReader;
    private Optional<Sheet> sheet = Optional.empty();
    private Arrangement arrangement = Arrangement.NONE;
    private List<Integer> heated = List.of();
    private CellRange selected = new CellRange(0, 0, 0, 0);
    private long focusedRow = -1;

    /** One row, with a field for each column of the table, hidden ones too; -1 and none if there is no row. */
    public record Row(long row, List<Field> fields) {}

    /** A cell of the record, as it is shown. */
    public record Field(int position, String name, String value, boolean missing) {}

    ReadingsModel(GridModel grid, Session session, Activities activities, Notices notices) {
        this.grid = grid;
        this.session = session;
        totalsReader = new Latest(activities, notices);
        heatReader = new Latest(activities, notices);
        recordReader = new Latest(activities, notices);
        grid.onChange(this::follow);
        recordWanted.subscribe((_, _) -> readRecord());
    }

    /** The sum, mean and count of the selected cells; empty for one cell, for very many unread ones, and until they are known. */
    public ReadOnlyStringProperty totals() {
        return totals;
    }

    public BooleanProperty recordWanted() {
        return recordWanted;
    }

    public ReadOnlyObjectProperty<Row> record() {
        return record;
    }

    void close() {
        List.of(totalsReader, heatReader, recordReader).forEach(Latest::cancel);
    }

    private void follow() {
        boolean newSheet = !grid.sheet().equals(sheet);
        boolean rearranged = !grid.arrangement().equals(arrangement);
        sheet = grid.sheet();
        arrangement = grid.arrangement();
        if (newSheet || rearranged || !grid.selection().range().equals(selected)) {
            readTotals();
        }
        if (newSheet || grid.selection().row() != focusedRow) {
            readRecord();
        }
        if (newSheet || rearranged) {
            readHeat(newSheet);
        }
    }

    private void readTotals() {
        CellRange range = grid.selection().range();
        List<Integer> positions = grid.selectedPositions();
        selected = range;
        totals.set("");
        totalsReader.cancel();
        if (sheet.isPresent()
                && grid.rows() > 0
                && range.rows() * positions.size() > 1
                && positions.stream()
                        .map(sheet.get().table()::column)
                        .noneMatch(column -> Unasked.isTooDear(column, range.firstRow(), range.endRow()))) {
            totalsReader.ask(
                    sheet.get(),
                    (held, monitor) -> new Totals(session, held.table(), monitor).describe(range, positions),
                    totals::set);
        }
    }

    private void readHeat(boolean newSheet) {
        List<Integer> positions = sheet.stream()
                .flatMap(shown -> arrangement.styles().stream()
                        .filter(Arrangement.Style::heat)
                        .map(style -> shown.table().position(style.column())))
                .filter(position -> position >= 0)
                .sorted()
                .toList();
        if (newSheet || !positions.equals(heated)) {
            heated = positions;
            heatReader.cancel();
            if (positions.isEmpty()) {
                grid.showHeat(Map.of());
            } else {
                Table leaves = sheet.orElseThrow().leaves();
                heatReader.ask(
                        sheet.orElseThrow(),
                        (_, monitor) -> new Totals(session, leaves, monitor).spans(positions),
                        grid::showHeat);
            }
        }
    }

    private void readRecord() {
        long row = grid.selection().row();
        focusedRow = row;
        recordReader.cancel();
        if (recordWanted.get() && sheet.isPresent() && grid.rows() > 0) {
            Sheet shown = sheet.get();
            recordReader.ask(shown, (held, _) -> read(shown, held, row), record::set);
        } else {
            record.set(new Row(-1, List.of()));
        }
    }

    private Row read(Sheet source, Snapshot snapshot, long row) {
        Table table = snapshot.table();
        List<Field> fields = new ArrayList<>();
        for (int position = 0; position < table.width(); position++) {
            @Nullable
            String[] cell = snapshot.cells(position, row, 1, session.settings().zone());
            DataType type = table.column(position).type();
            Optional<String> label = source.label(position, row);
            String shown = label.orElse(
                    type.shape() == null || cell[0] == null
                            ? CellFormat.of(type, cell).show(cell[0])
                            : Visible.keeping("\n", JsonText.indented(Objects.requireNonNull(cell[0]))));
            fields.add(new Field(
                    position,
                    table.names().get(position),
                    Visible.cut(shown, LONGEST_FIELD),
                    cell[0] == null && label.isEmpty()));
        }
        return new Row(row, fields);
    }
}
