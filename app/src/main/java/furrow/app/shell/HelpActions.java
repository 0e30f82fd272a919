package furrow.app.shell;

import static furrow.app.actions.Action.Menu.HELP;

import atlantafx.base.theme.Styles;
import furrow.app.actions.Action;
import furrow.app.actions.Actions;
import furrow.app.actions.Palette;
import furrow.app.look.Controls;
import furrow.app.text.Version;
import furrow.engine.FunctionHelp;
import furrow.engine.Session;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Help menu. */
record HelpActions(MainWindow window, Workbench bench, Overlay overlay) {
    void install() {
        Actions actions = window.actions();
        actions.add("help.functions", "Functions…", HELP, "F1", () -> showFunctions(Session.functions()));
        actions.add("help.sql", "SQL Functions…", HELP, "", () -> showFunctions(Session.sqlFunctions()));
        actions.add("help.keys", "Keyboard Shortcuts…", HELP, "Shift+F1", this::showShortcuts);
        actions.add("about.furrow", "About Furrow", HELP, "", this::showAbout);
    }

    private void showFunctions(List<FunctionHelp> functions) {
        List<Palette.Choice> choices = functions.stream()
                .map(function -> new Palette.Choice(
                        function.usage() + "  ·  " + function.help(),
                        function.topic(),
                        () -> show(function.usage(), function.help())))
                .toList();
        overlay.show(Controls.styled(
                Palette.of("Find a function by its name or by what it does", choices, overlay::close), "wide"));
    }

    private void showShortcuts() {
        List<Palette.Choice> choices = window.actions().all().stream()
                .filter(action -> !action.shortcut().isEmpty())
                .sorted(Comparator.comparing(Action::menu))
                .map(Palette.Choice::of)
                .toList();
        overlay.show(Palette.of("Find a shortcut", choices, overlay::close));
    }

    private void showAbout() {
        show(
                "Furrow",
                "A desktop explorer for large tables. This is " + Version.text() + ", on Java "
                        + Runtime.version().feature() + ".");
    }

    private void show(String headline, String text) {
        Label title = Controls.label(headline, "headline");
        Label body = new Label(text);
        Stream.of(title, body).forEach(label -> label.setWrapText(true));
        Button close = Controls.button("Close", Feather.CHECK, overlay::close, Styles.ACCENT);
        overlay.show(Controls.styled(new VBox(title, body, new HBox(Controls.spacer(), close)), "sheet", "fault"));
        close.requestFocus();
    }
}
