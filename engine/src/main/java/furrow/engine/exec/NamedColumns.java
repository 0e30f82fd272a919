package furrow.engine.exec;

import furrow.engine.function.Registry;
import furrow.engine.function.SqlCall;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Parser;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Token;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells from a script's text alone, before a table is read, which of its columns the script can use. It knows a few
 * forms in which each column that counts is spelled out. Where the table stands in any other, all columns are used.
 */
public final class NamedColumns {
    /** These reach a column or a table by a text that may be computed. */
    private static final List<String> INDIRECT = List.of("get", "mget", "do.call", SqlCall.NAME);

    /** A bare statement that calls one of these gives no value for each row, so it does not filter. */
    private static final String[] SUMMARIES = {"sum", "mean", "median", "min", "max", "sd", "var", "cor", "uniqueN"};

    private static final Set<String> PLAIN_CLAUSES = Set.of("", "i", "j", "by", "keyby", ".SDcols");

    /** The table's name, and those of the variables that hold some of its rows. */
    private final Set<String> views = new HashSet<>();

    private final Set<String> variables = new HashSet<>(Registry.constants().keySet());
    private final Set<String> words = new HashSet<>();

    private NamedColumns() {}

    /**
     * Words among which are the names of all columns that are used, or null if any may be.
     *
     * @param isCurrent whether bare conditions filter the table
     * @param given the other variables that exist when the script starts
     */
    public static @Nullable Set<String> in(String script, String table, boolean isCurrent, Set<String> given) {
        try {
            NamedColumns used = new NamedColumns();
            used.views.add(table);
            if (isCurrent) {
                used.views.add("DT");
            }
            used.variables.addAll(given);
            List<Node> statements = Parser.parse(script);
            for (Node statement : statements) {
                used.note(statement);
            }
            return used.spellsOut(statements) && (!isCurrent || neverFilters(statements, table, given))
                    ? used.words
                    : null;
        } catch (QueryException e) {
            // The run reports it.
            return null;
        }
    }

    private void note(Node statement) {
        words.addAll(statement.names(true));
        variables.addAll(statement.assigned());
        for (Node part : statement.parts()) {
            if (part instanceof Node.Literal literal && isText(literal)) {
                words.add(literal.token().value());
                for (String name : literal.token().value().split(",", 0)) {
                    words.add(name.strip());
                }
            } else if (part instanceof Node.Lambda lambda) {
                lambda.parameters().forEach(parameter -> variables.add(parameter.name()));
            } else if (part instanceof Node.Call update && update.calls(":=", "let")) {
                update.arguments().forEach(argument -> words.add(argument.name()));
            }
        }
        if (statement instanceof Node.Assign assign && isView(assign.value())) {
            views.add(assign.target().name());
        }
    }

    private boolean spellsOut(List<Node> statements) {
        if (INDIRECT.stream().anyMatch(words::contains)) {
            return false;
        }
        for (int k = 0; k < statements.size(); k++) {
            Node statement = statements.get(k);
            // The table that the last statement assigns or updates is printed.
            boolean isShown = k == statements.size() - 1;
            boolean safe = switch (statement) {
                case Node.Assign assign when !isShown && isView(assign.value()) -> isSafeView(assign.value());
                case Node.Index query when !isShown && isUpdate(query) -> hasPlainClauses(query);
                default -> isSafe(statement);
            };
            if (!safe) {
                return false;
            }
        }
        return true;
    }

    /** Whether a node uses the table only through columns that are spelled out. */
    private boolean isSafe(@Nullable Node node) {
        return switch (node) {
            case null -> true;
            case Node.Literal _, Node.Jump _ -> true;
            case Node.Name name -> !views.contains(name.name().substring(isOutsider(name.name()) ? 2 : 0));
            case Node.Index query
            when isView(query.target()) ->
                isSafeView(query.target()) && hasPlainClauses(query) && computes(new Clauses(query).get("j"));
            case Node.Index query -> isSafe(query.target()) && areSafe(query.arguments());
            case Node.Call call when takesOneThing(call) -> isSafeView(call.operand(0));
            case Node.Call call -> areSafe(call.arguments());
            case Node.Assign assign -> isSafe(assign.value());
            case Node.Block block -> block.statements().stream().allMatch(this::isSafe);
            case Node.If choice -> isSafe(choice.condition()) && isSafe(choice.then()) && isSafe(choice.otherwise());
            case Node.For loop -> isSafe(loop.values()) && isSafe(loop.body());
            case Node.Lambda lambda -> isSafe(lambda.body()) && areSafe(lambda.parameters());
        };
    }

    private boolean areSafe(List<Node.Argument> arguments) {
        return arguments.stream().allMatch(argument -> isSafe(argument.value()));
    }

    /** The table, or rows of it. */
    private boolean isView(@Nullable Node node) {
        return node instanceof Node.Index query
                ? isView(query.target()) && new Clauses(query).get("j") == null
                : node instanceof Node.Name name && views.contains(name.name());
    }

    private boolean isSafeView(Node view) {
        return !(view instanceof Node.Index query) || (isSafeView(query.target()) && hasPlainClauses(query));
    }

    /** {@code nrow(DT)} or {@code DT$name}. */
    private boolean takesOneThing(Node.Call call) {
        List<Node.Argument> arguments = call.arguments();
        boolean fits = call.calls("nrow")
                ? arguments.size() == 1
                : call.calls("[[")
                        && arguments.size() == 2
                        && isText(arguments.getLast().value());
        return fits
                && !variables.contains(call.function())
                && isView(arguments.getFirst().value());
    }

    /** An update of the table in place, of columns that it names. With {@code keyby} it would also sort the others. */
    private boolean isUpdate(Node.Index query) {
        Clauses clauses = new Clauses(query);
        if (!(query.target() instanceof Node.Name && isView(query.target()) && clauses.isUpdate())) {
            return false;
        }
        return clauses.get("keyby") == null
                && clauses.get("j") instanceof Node.Call update
                && update.arguments().stream()
                        .limit(1)
                        .allMatch(first -> !first.name().isEmpty()
                                || first.value() instanceof Node.Name
                                || areTexts(first.value()));
    }

    /** Delimited text has no key, so without {@code on} nothing in {@code i} can join. */
    private boolean hasPlainClauses(Node.Index query) {
        Clauses clauses = new Clauses(query);
        Node subset = clauses.get(".SDcols");
        for (Node.Argument argument : query.arguments()) {
            Node value = argument.value();
            boolean takesAll =
                    subset == null && value != null && value.names(false).contains(".SD");
            if (takesAll || !PLAIN_CLAUSES.contains(argument.name()) || !isSafe(value)) {
                return false;
            }
        }
        return (subset == null || areTexts(subset)) && spellsOutKeys(clauses.grouping());
    }

    /** A {@code by} that names no column, or is a variable, may give the names as text. */
    private boolean spellsOutKeys(@Nullable Node by) {
        if (by == null || areTexts(by) || by.calls(".", "list")) {
            return true;
        }
        List<String> names = by.names(false);
        return !by.calls(":")
                && !names.isEmpty()
                && names.stream().noneMatch(name -> variables.contains(name) || isOutsider(name));
    }

    /** Whether a {@code j} leaves the table behind, and does not choose columns by their places or by a variable. */
    private static boolean computes(@Nullable Node j) {
        if (areTexts(j)) {
            return true;
        }
        if (j == null || j instanceof Node.Literal || j.calls(":=", "let", ":", "!", "-", "(")) {
            return false;
        }
        return !(j instanceof Node.Name || j.calls("c", "paste", "paste0"))
                || !j.names(false).stream().allMatch(NamedColumns::isOutsider);
    }

    /** Whether no statement can be a bare condition or a new column, whose value is rows of the current table. */
    private static boolean neverFilters(List<Node> statements, String table, Set<String> given) {
        Set<String> defined = new HashSet<>(given);
        defined.add(table);
        for (Node statement : statements) {
            if (statement instanceof Node.Assign assign) {
                if (assign.operator().equals("=") && !namesOnly(defined, assign.value())) {
                    return false;
                }
                defined.add(assign.target().name());
            } else if (statement instanceof Node.Name || statement instanceof Node.Call) {
                boolean summarizes = statement instanceof Node.Call call
                        && call.calls(SUMMARIES)
                        && !defined.contains(call.function());
                if (!summarizes && (BareExpression.isCondition(statement) || !namesOnly(defined, statement))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether all names outside brackets are among these. */
    private static boolean namesOnly(Set<String> defined, @Nullable Node node) {
        return switch (node) {
            case null -> true;
            case Node.Index query -> namesOnly(defined, query.target());
            case Node.Call call -> call.arguments().stream().allMatch(argument -> namesOnly(defined, argument.value()));
            default -> defined.containsAll(node.names(false));
        };
    }

    private static boolean areTexts(@Nullable Node node) {
        return (node instanceof Node.Call call && call.calls("c"))
                ? call.arguments().stream().allMatch(argument -> isText(argument.value()))
                : isText(node);
    }

    private static boolean isText(@Nullable Node node) {
        return node instanceof Node.Literal literal && literal.token().kind() == Token.Kind.STRING;
    }

    private static boolean isOutsider(String name) {
        return name.startsWith("..");
    }
}
