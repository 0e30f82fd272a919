package furrow.app.shell;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.text.Visible;
import furrow.app.workspace.FaultLog;
import furrow.app.workspace.Home;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Tells the user of a fault in Furrow itself, and hands over what a bug report needs. */
final class FaultSheet extends VBox {
    private final Button close;

    private FaultSheet(Throwable fault, Optional<Path> log, Runnable dismiss) {
        getStyleClass().addAll("sheet", "fault");
        Label advice = new Label(
                "This is a fault in Furrow, not in your data. Your files are unchanged, and you can go on working."
                        + log.map(file -> " The details are in " + Visible.of(file.toString()) + ".")
                                .orElse(""));
        advice.setWrapText(true);
        Button copy = Controls.button(
                "Copy the Details",
                Feather.COPY,
                () -> Clipboard.getSystemClipboard()
                        .setContent(Map.of(DataFormat.PLAIN_TEXT, FaultLog.details(fault))));
        close = Controls.button("Close", Feather.CHECK, dismiss, Styles.ACCENT);
        getChildren()
                .addAll(
                        Controls.label("That did not work", "headline"),
                        advice,
                        new HBox(8, Controls.spacer(), copy, close));
    }

    /** Logs and shows each fault once, since one in drawing comes again with every frame. */
    static void install(Workbench bench, Home home, Overlay overlay) {
        Set<String> seen = new HashSet<>();
        bench.notices().onFault(fault -> {
            if (seen.add(fault.getClass() + Arrays.toString(fault.getStackTrace()))) {
                home.disk().execute(() -> {
                    Optional<Path> log = FaultLog.write(home, fault);
                    bench.activities().window().execute(() -> overlay.show(new FaultSheet(fault, log, overlay::close)));
                });
            }
        });
    }

    @Override
    public void requestFocus() {
        close.requestFocus();
    }
}
