package furrow.app.journal;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The fields of a {@link Step.Run} while it is being made. */
final class RunFields {
    String words = "";
    List<String> lines = List.of();
    String on = "";
    List<String> uses = List.of();
    List<String> makes = List.of();
    String seed = "";
    String moment = "";
    String folder = "";
    boolean unrepeatable;
    Map<String, String> reads = new TreeMap<>();
    Map<String, String> digests = new TreeMap<>();
    Map<String, String> spares = new TreeMap<>();
    String rows = "";
    String witness = "";
    String skipped = "";
    Map<String, String> aliases = new TreeMap<>();

    Map<String, List<String>> options = new TreeMap<>();

    RunFields() {}

    RunFields(Step.Run run) {
        words = run.words();
        lines = run.lines();
        on = run.on();
        uses = run.uses();
        makes = run.makes();
        seed = run.seed();
        moment = run.moment();
        folder = run.folder();
        unrepeatable = run.unrepeatable();
        reads.putAll(run.reads());
        digests.putAll(run.digests());
        spares.putAll(run.spares());
        rows = run.rows();
        witness = run.witness();
        skipped = run.skipped();
        aliases.putAll(run.aliases());
        options.putAll(run.options());
    }

    void setText(String text) {
        lines = List.of(text.split("\n", -1));
    }

    Step.Run toRun() {
        return new Step.Run(
                words,
                lines,
                on,
                uses,
                makes,
                seed,
                moment,
                folder,
                unrepeatable,
                reads,
                digests,
                spares,
                rows,
                witness,
                skipped,
                aliases,
                options);
    }
}
