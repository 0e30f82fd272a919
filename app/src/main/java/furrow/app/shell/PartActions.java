package furrow.app.shell;

import furrow.app.actions.Action;
import furrow.app.actions.Palette;
import furrow.app.importer.PartsBar;
import furrow.app.tables.OpenTable;
import furrow.app.text.Visible;
import furrow.engine.io.Parts.Part;
import furrow.engine.io.SeveralTables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Choosing among the tables of one file: a workbook's sheets, an archive's files and a SQLite database's tables. */
record PartActions(MainWindow window, Workbench bench, Overlay overlay, DatabaseActions databases) {
    private static final int MOST_AT_ONCE = 20;

    void install() {
        window.actions()
                .add(
                        "open.part",
                        "Open Another Sheet or File…",
                        Action.Menu.FILE,
                        "Alt+Shift+W",
                        this::amongSeveral,
                        this::offerOthers);
        window.tabs()
                .onPane(pane -> pane.addBar(
                        new PartsBar(pane.table(), bench.tables(), bench.sources(), () -> offerOthers(pane.table()))));
        bench.tables().setChooser(this::offer);
    }

    private Optional<OpenTable> amongSeveral() {
        return bench.tables()
                .selected()
                .get()
                .filter(tab -> !bench.sources().partsOf(tab).isEmpty());
    }

    private void offerOthers(OpenTable tab) {
        bench.sources()
                .watch(tab)
                .source()
                .ifPresent(
                        source -> offer(Path.of(source.file()), bench.sources().partsOf(tab)));
    }

    private void offer(SeveralTables several) {
        if (several.files().isEmpty()) {
            databases.openSqlite(several.file(), several.address());
        } else {
            offer(
                    several.file(),
                    several.files().stream()
                            .map(name -> new Part(name, List.of(name), false, false, false))
                            .toList());
        }
    }

    private void offer(Path file, List<Part> parts) {
        List<Palette.Choice> choices = new ArrayList<>();
        for (Part part :
                parts.stream().sorted(Comparator.comparing(Part::hidden)).toList()) {
            String kind = part.hidden() ? "hidden sheet" : part.isSheet() ? "sheet" : "file";
            choices.add(new Palette.Choice(
                    Visible.of(part.name()), part.read() ? "this " + kind : kind, () -> open(file, part)));
        }
        List<Part> rest =
                parts.stream().filter(part -> !part.read() && !part.hidden()).toList();
        if (rest.size() > 1 && rest.size() <= MOST_AT_ONCE) {
            choices.add(new Palette.Choice(
                    rest.size() == parts.size() ? "All of them" : "All the others",
                    "a tab each",
                    () -> rest.forEach(part -> open(file, part))));
        }
        overlay.show(Palette.of(
                "Open a table of " + Visible.of(String.valueOf(file.getFileName())), choices, overlay::close));
    }

    private void open(Path file, Part part) {
        if (!part.read()) {
            bench.tables().openPart(file, part.choice());
        }
    }
}
