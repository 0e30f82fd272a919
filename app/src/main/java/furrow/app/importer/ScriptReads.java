package furrow.app.importer;

import furrow.app.journal.Replay;
import furrow.app.journal.Step;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files that a script or a replay reads, each with the variable that its statement made, so that their problems can be listed. */
public final class ScriptReads implements Replay.Observer {
    private final Map<Path, Read> unnamed = new LinkedHashMap<>();
    private final Map<String, List<SourcesModel.Flaw>> flaws = new LinkedHashMap<>();

    private record Read(ImportOptions options, List<Problem> problems, long count) {}

    @Override
    public void fileRead(Path file, ImportOptions options, List<Problem> problems, long count) {
        unnamed.put(file.toAbsolutePath().normalize(), new Read(options, problems, count));
    }

    @Override
    public void repeated(Step step) {
        if (step instanceof Step.Source) {
            flaws.put(step.makes().getFirst(), List.of());
        }
        name(step.makes().getFirst());
    }

    /** Gives the files that were read since the last call to a variable. */
    public void name(String variable) {
        if (!unnamed.isEmpty()) {
            List<SourcesModel.Flaw> found = new ArrayList<>();
            unnamed.forEach((file, read) -> found.addAll(SourcesModel.Flaw.of(
                    Step.Source.of(variable, file.toString(), read.options().arguments()),
                    read.problems(),
                    read.count())));
            flaws.put(variable, found);
            unnamed.clear();
        }
    }

    /** Once the script has ended. What no variable took belongs to the result, whose earlier problems go. */
    public void showIn(SourcesModel sources) {
        flaws.put(Step.RESULT, List.of());
        name(Step.RESULT);
        showIn(sources, flaws.keySet());
    }

    public void showIn(SourcesModel sources, Collection<String> variables) {
        variables.stream()
                .filter(flaws::containsKey)
                .forEach(name -> sources.setProblems(name, flaws.getOrDefault(name, List.of())));
    }
}
