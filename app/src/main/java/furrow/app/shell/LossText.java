package furrow.app.shell;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import furrow.app.journal.Replay;
import furrow.app.journal.Step;
import furrow.app.text.Words;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tells the user which variables were not made again, and why. */
final class LossText {
    private static final int MOST_NAMES = 4;

    private LossText() {}

    /** A line for each reason. The variables that are not missing have their earlier values. */
    static List<String> of(List<Replay.Loss> losses, Collection<String> missing) {
        return losses.stream()
                .collect(groupingBy(
                        loss -> Map.entry(missing.contains(loss.variable()), loss.reason()),
                        LinkedHashMap::new,
                        mapping(Replay.Loss::variable, toList())))
                .entrySet()
                .stream()
                .map(same -> {
                    boolean one = same.getValue().size() == 1;
                    String state = same.getKey().getKey()
                            ? (one ? " is missing: " : " are missing: ")
                            : (one ? " stays as it was: " : " stay as they were: ");
                    return names(same.getValue()) + state + same.getKey().getValue();
                })
                .toList();
    }

    static String names(List<String> variables) {
        return Words.some(
                variables.stream()
                        .map(name -> name.equals(Step.RESULT) ? "Result" : name)
                        .toList(),
                MOST_NAMES);
    }
}
