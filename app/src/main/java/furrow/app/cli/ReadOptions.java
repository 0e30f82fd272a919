package furrow.app.cli;

import furrow.engine.error.FurrowException;
import furrow.engine.io.ImportOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The option that gives import settings. */
final class ReadOptions {
    /** Commas can part these values, since none holds one. */
    private static final String LIST = "widths";

    @Option(
            names = "--read",
            paramLabel = "NAME=VALUE",
            description = "Read FILE with this argument of fread, as in layout=aligned. Repeat it for several values.")
    private List<String> settings = new ArrayList<>();

    boolean areGiven() {
        return !settings.isEmpty();
    }

    ImportOptions options() {
        Map<String, List<String>> arguments = new HashMap<>();
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2) {
                throw FurrowException.value("--read takes NAME=VALUE, as in --read sep=';', not " + setting);
            }
            arguments
                    .computeIfAbsent(parts[0], _ -> new ArrayList<>())
                    .addAll(parts[0].equals(LIST) ? List.of(parts[1].split(",", -1)) : List.of(parts[1]));
        }
        return ImportOptions.of(arguments);
    }
}
