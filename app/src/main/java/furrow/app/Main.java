package furrow.app;

import furrow.app.cli.FurrowCommand;
import furrow.app.cli.Terminal;
import furrow.app.shell.FurrowApplication;
import furrow.app.workspace.Doorbell;
import furrow.app.workspace.Home;
import furrow.engine.Housekeeping;
import furrow.engine.Settings;
import furrow.engine.error.FurrowException;
import java.nio.file.Path;
import java.util.List;

/** Furrow's entry point. It must not extend {@code Application}, or the command line would load JavaFX. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Housekeeping.start(Settings.defaults());
        System.exit(FurrowCommand.run(Terminal.system(), Main::openWindow, arguments));
    }

    private static void openWindow(List<Path> files) {
        boolean needsX11 =
                System.getProperty("os.name").equals("Linux") && System.getProperty("glass.platform") == null;
        if (needsX11 && System.getenv("DISPLAY") == null) {
            throw FurrowException.value(
                    "there is no display for the window. Set DISPLAY, or use `furrow query`, which needs none.");
        }
        try (Home home = Home.ofUser()) {
            if (Doorbell.handOver(home, files)) {
                return;
            }
        }
        FurrowApplication.open(files);
    }
}
