package furrow.engine.function;

import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Arguments matched to parameters as R does: first by name or its start, then by position up to {@code ...}, which takes the rest.
 *
 * @param rest the arguments that {@code ...} took
 */
public record Matching(Map<String, Argument> named, List<Argument> rest) {
    public static final String REST = "...";

    public static Matching of(String function, List<Node.Argument> parameters, List<Argument> arguments) {
        List<String> names = new ArrayList<>(parameters.size());
        parameters.forEach(parameter -> names.add(parameter.name()));
        Map<String, Argument> named = new HashMap<>();
        List<Argument> left = new ArrayList<>();
        for (Argument argument : arguments) {
            String name = completed(argument.name(), names, arguments);
            if (!names.contains(name)) {
                left.add(argument);
            } else if (named.put(name, argument) != null) {
                throw FurrowException.type(function + " is given `" + name + "` twice");
            }
        }
        int beforeRest = names.contains(REST) ? names.indexOf(REST) : names.size();
        int free = 0;
        List<Argument> rest = new ArrayList<>();
        for (Argument argument : left) {
            while (free < beforeRest && named.containsKey(names.get(free))) {
                free++;
            }
            if (argument.name().isEmpty() && free < beforeRest) {
                named.put(names.get(free), argument);
            } else if (names.contains(REST)) {
                rest.add(argument);
            } else {
                throw unexpected(function, argument, names);
            }
        }
        return new Matching(named, rest);
    }

    /** The one parameter before {@code ...} that starts with a name and is not given in full; else the name. */
    private static String completed(String name, List<String> names, List<Argument> arguments) {
        if (name.isEmpty() || names.contains(name)) {
            return name;
        }
        List<String> candidates = names.stream()
                .takeWhile(parameter -> !parameter.equals(REST))
                .filter(parameter -> parameter.startsWith(name)
                        && arguments.stream().map(Argument::name).noneMatch(parameter::equals))
                .toList();
        return candidates.size() == 1 ? candidates.getFirst() : name;
    }

    static FurrowException unexpected(String function, Argument argument, List<String> names) {
        String problem = argument.name().isEmpty()
                ? " is given too many arguments."
                : " has no argument " + Spelling.quote(argument.name()) + "."
                        + Spelling.suggest(argument.name(), names);
        String advice = switch (function + " " + argument.name()) {
            case "lm subset" -> " Choose the rows first, as in lm(y ~ x, DT[x > 0]).";
            case "predict ", "predict newdata" -> " For new rows, take b <- coef(fit) and write b[1] + b[2] * x.";
            case "diff differences" -> " Write diff(diff(x)).";
            default -> "";
        };
        return FurrowException.type(function + problem + " It takes (" + String.join(", ", names) + ")." + advice);
    }
}
