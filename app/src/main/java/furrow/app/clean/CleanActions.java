package furrow.app.clean;

import furrow.app.actions.Action;
import furrow.app.actions.Actions;
import furrow.app.editor.EditorModel;
import furrow.app.editor.FormulaBox;
import furrow.app.grid.Flattening;
import furrow.app.grid.GridModel;
import furrow.app.steps.Edit;
import furrow.app.steps.Steps;
import furrow.app.tables.OpenTable;
import furrow.app.tables.RowQuery;
import furrow.app.tables.TableTabs;
import furrow.app.tables.Tables;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.scene.layout.Region;

/**
 * The Clean menu.
 *
 * @param show puts a sheet over the window, and {@code close} takes it away
 */
public record CleanActions(
        Actions actions,
        Session session,
        Tables tables,
        Steps steps,
        Activities activities,
        Notices notices,
        Consumer<Region> show,
        Runnable close) {

    public void install(TableTabs tabs) {
        tabs.onPane(pane -> pane.onFlatten(way -> {
            tables.selected().set(Optional.of(pane.table()));
            actions.get(way.action()).perform();
        }));
        form("column.formula", "Add a Formula…", "Shortcut+Shift+A", FormulaForm::new);
        form("column.rename", "Rename Column…", "Shift+F2", RenameForm::new);
        form("column.type", "Change Type…", "Shortcut+Shift+Y", TypeForm::new);
        direct("column.delete", "Delete Columns", "", _ -> true, DirectChanges::deleteColumns);
        form("derive.split", "Split Column…", "", SplitForm::new);
        form("derive.combine", "Combine Columns…", "", CombineForm::new);
        form("derive.date", "Extract a Part of a Date…", "", DatePartForm::new);
        direct(
                Flattening.EXPAND.action(),
                "Expand Fields into Columns",
                "",
                table -> has(table, Flattening.EXPAND::suits),
                DirectChanges::expand);
        direct(
                Flattening.UNNEST.action(),
                "Unnest Lists into Rows",
                "",
                table -> Flattening.UNNEST.suits(
                        table.grid().type(table.grid().selection().column())),
                DirectChanges::unnest);
        form("values.replace", "Replace…", "Shortcut+Shift+H", ReplaceForm::new);
        for (DirectChanges.TextChange change : DirectChanges.TextChange.values()) {
            direct(
                    "values." + change.name().toLowerCase(Locale.ROOT),
                    change.title,
                    "",
                    table -> has(table, DataType::isText),
                    change::of);
        }
        direct("values.fillDown", "Fill Down", "", _ -> true, subject -> DirectChanges.fill(subject, true));
        direct("values.fillUp", "Fill Up", "", _ -> true, subject -> DirectChanges.fill(subject, false));
        form("records.duplicates", "Remove Duplicates…", "", DuplicatesForm::new);
        add(
                "records.delete",
                "Delete the Selected Rows…",
                "Shortcut+Delete",
                table -> table.grid().rows() > 0,
                (table, subject) -> open(table, new DeleteRowsForm(subject)));
        add(
                "records.keep",
                "Keep the Rows as Shown",
                "",
                table -> !table.shown().get().equals(RowQuery.NONE),
                (table, subject) -> steps.apply(
                        DirectChanges.keepShownRows(subject), table.clicks()::showAllRows, notices::report));
        form("combine.lookUp", "Look Up in Another Table…", "Shortcut+Shift+L", subject -> new JoinForm(subject, true));
        form("combine.join", "Join Another Table…", "Shortcut+Shift+J", subject -> new JoinForm(subject, false));
        form("combine.append", "Append Tables…", "", AppendForm::new);
        form(
                "combine.compare",
                "Compare Tables…",
                "",
                subject -> new CompareForm(subject, tables.freeName(Path.of("changes"))));
    }

    private void direct(String id, String title, String keys, Predicate<OpenTable> fits, Function<Subject, Edit> edit) {
        add(id, title, keys, fits, (_, subject) -> steps.apply(edit.apply(subject)));
    }

    private void form(String id, String title, String keys, Function<Subject, Form> form) {
        add(id, title, keys, _ -> true, (table, subject) -> open(table, form.apply(subject)));
    }

    private void add(
            String id, String title, String keys, Predicate<OpenTable> fits, BiConsumer<OpenTable, Subject> run) {
        actions.add(
                id,
                title,
                Action.Menu.CLEAN,
                keys,
                () -> tables.selected().get().filter(OpenTable::showsOwnRows).filter(fits),
                table -> {
                    try {
                        run.accept(table, subjectOf(table));
                    } catch (FurrowException refusal) {
                        notices.report(refusal);
                    }
                });
    }

    private void open(OpenTable table, Form form) {
        FormModel model = new FormModel(form, session, activities, notices, edit -> {
            close.run();
            steps.apply(edit, form.emptiesTheView() ? table.clicks()::showAllRows : () -> {}, notices::report);
        });
        FieldsView fields = new FieldsView(model.fields(), text -> {
            EditorModel editor = new EditorModel(session, activities, tables::variables, table::name);
            text.bindBidirectional(editor.text());
            return new FormulaView(new FormulaBox(editor, model::apply), form.subject.table());
        });
        show.accept(new FormSheet(model, fields, close));
    }

    private Subject subjectOf(OpenTable table) {
        GridModel grid = table.grid();
        Table source = table.source().orElseThrow();
        return new Subject(
                table.name(),
                source,
                grid.selectedPositions().stream().map(source.names()::get).toList(),
                grid.focusedPosition(),
                table.shown().get(),
                grid.rows(),
                () -> grid.sheet().orElseThrow().borrow(),
                grid.selection().range(),
                tables.variables().stream()
                        .filter(other -> !other.name().equals(table.name()))
                        .filter(other -> other.rows() >= 0 && !other.columns().isEmpty())
                        .toList());
    }

    private static boolean has(OpenTable table, Predicate<DataType> wanted) {
        GridModel grid = table.grid();
        Table shown = grid.sheet().orElseThrow().table();
        return grid.selectedPositions().stream()
                .map(position -> shown.column(position).type())
                .anyMatch(wanted);
    }
}
