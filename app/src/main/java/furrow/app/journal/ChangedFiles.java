package furrow.app.journal;

import furrow.engine.SourceFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The files that are no longer what some steps read.
 *
 * @param files each of them, with the steps that read it
 * @param rewritten the steps whose file was written from a table of theirs, so that it may hold their effect already
 */
public record ChangedFiles(Map<Path, List<Step>> files, IdentityHashMap<Step, Path> rewritten) {
    /** Looks at the files. One that is gone does not count. */
    public static ChangedFiles of(List<Step> steps, Safekeeping safekeeping) {
        Map<Path, String> versions = new HashMap<>();
        ChangedFiles changed = new ChangedFiles(new LinkedHashMap<>(), new IdentityHashMap<>());
        for (Step step : steps) {
            step.inputs().forEach((file, then) -> {
                // A store has no version, and in a workspace of version 1 neither has a source.
                boolean isStore = then.isEmpty() && step instanceof Step.Run;
                String now = isStore ? "" : versions.computeIfAbsent(file, SourceFiles::versionOf);
                if (!now.isEmpty() && !now.equals(then)) {
                    if (!then.isEmpty()) {
                        changed.files
                                .computeIfAbsent(file, _ -> new ArrayList<>())
                                .add(step);
                    }
                    if (safekeeping.wasRewritten(now)) {
                        changed.rewritten.put(step, file);
                    }
                }
            });
        }
        return changed;
    }
}
