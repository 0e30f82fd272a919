package furrow.engine.sql.write;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes conditions. Some that are never missing in brackets are NULL in SQL, which shows only under a negation. So each
 * is written for the outcome that is wanted of it: the SQL is true in just the rows where the condition has that outcome.
 */
final class Conditions {
    private static final Map<String, String> OPPOSITES =
            Map.of("==", "!=", "!=", "==", "<", ">=", ">=", "<", ">", "<=", "<=", ">");
    private static final int LONGEST_CHAIN = 500;
    private static final Pattern PLAIN = Pattern.compile("(?:\\\\\\p{Punct}|[^\\\\^$.|?*+()\\[\\]{}])*+");

    private final Input input;
    private final Values values;

    Conditions(Input input) {
        this.input = input;
        values = new Values(input);
    }

    /** The condition that a value is this one, where missing and NaN are values like any other. */
    static Sql equalTo(Sql value, DataType type, @Nullable String exact) {
        return exact == null
                ? value.is("IS NULL")
                : isNan(type, exact) ? Sql.call("isnan", value) : value.compared("=", Constants.of(type, exact));
    }

    Sql of(Node node, boolean outcome) {
        if (!(node instanceof Node.Call call)) {
            return outcome ? values.of(node) : values.of(node).not();
        }
        return switch (call.function()) {
            case "(" -> {
                // A search of very many columns is bracketed in halves, since a chain may be only so long.
                Sql inner = of(call.operand(0), outcome);
                yield inner.text().length() > LONGEST_CHAIN ? Sql.atom(inner.within(Sql.Level.ATOM)) : inner;
            }
            case "!" -> of(call.operand(0), !outcome);
            case "&", "|" -> {
                List<Sql> both = List.of(of(call.operand(0), outcome), of(call.operand(1), outcome));
                yield call.calls("&") == outcome ? Sql.all(both) : Sql.any(both);
            }
            case "==", "!=", "<", "<=", ">", ">=" ->
                comparison(call, outcome ? call.function() : requireNonNull(OPPOSITES.get(call.function())));
            case "is.na" -> values.withoutNan(call.operand(0)).is(outcome ? "IS NULL" : "IS NOT NULL");
            case "is.nan" -> decided(Sql.call("isnan", values.of(call.operand(0))), outcome);
            case "%in%" -> among(call, outcome);
            case "%ilike%" -> matching(call, outcome);
            case "fcoalesce" -> {
                if (call.arguments().size() != 2
                        || !call.operand(1).place().text().equals("FALSE")) {
                    throw Sql.none(call);
                }
                yield decided(of(call.operand(0), true), outcome);
            }
            default -> throw Sql.none(call);
        };
    }

    /** For a condition that counts as false where it is NULL. */
    private static Sql decided(Sql holds, boolean outcome) {
        return outcome ? holds : Sql.call("coalesce", holds, Sql.atom("FALSE")).not();
    }

    private Sql comparison(Node.Call call, String operator) {
        Node left = call.operand(0);
        Node right = call.operand(1);
        Sql bound = Constants.is(right)
                ? Constants.of(input.typeOf(left), Constants.texts(right).getFirst())
                : values.withoutNan(right);
        // In SQL, NaN is the greatest number.
        Sql value = Constants.is(right) && operator.matches("==|<=?") ? values.of(left) : values.withoutNan(left);
        return value.compared(operator.equals("==") ? "=" : operator.equals("!=") ? "<>" : operator, bound);
    }

    private Sql among(Node.Call call, boolean outcome) {
        if (!Constants.is(call.operand(1))) {
            throw Sql.none(call);
        }
        DataType type = input.typeOf(call.operand(0));
        Sql value = values.of(call.operand(0));
        List<@Nullable String> all = Constants.texts(call.operand(1));
        List<Sql> listed = new ArrayList<>();
        List<Sql> tests = new ArrayList<>();
        for (String exact : all) {
            if (exact != null && !isNan(type, exact)) {
                listed.add(Constants.of(type, exact));
            } else if (exact != null) {
                tests.add(
                        outcome
                                ? equalTo(value, type, exact)
                                : equalTo(value, type, exact).not());
            }
        }
        if (!listed.isEmpty()) {
            tests.addFirst(
                    listed.size() == 1
                            ? value.compared(outcome ? "=" : "<>", listed.getFirst())
                            : value.is((outcome ? "IN (" : "NOT IN (") + Sql.list(listed) + ")"));
        }
        if (tests.isEmpty()) {
            return value.is(outcome ? "IS NULL" : "IS NOT NULL");
        }
        Sql present = outcome ? Sql.any(tests) : Sql.all(tests);
        return all.contains(null) == outcome ? present.or(value.is("IS NULL")) : present;
    }

    private Sql matching(Node.Call call, boolean outcome) {
        if (!(call.operand(1) instanceof Node.Literal(Token pattern, Place _))) {
            throw Sql.none(call);
        }
        Sql value = values.of(call.operand(0));
        Sql test = likePattern(pattern.value())
                .map(like -> value.is((outcome ? "ILIKE " : "NOT ILIKE ")
                        + Sql.text(like).text()
                        + (like.contains("\\") ? " ESCAPE '\\'" : "")))
                .orElseThrow(() -> Sql.none(call));
        return outcome ? test : test.or(value.is("IS NULL"));
    }

    /** The pattern for LIKE, if a regular expression has only plain text, {@code .*} and anchors at both ends. */
    private static Optional<String> likePattern(String regex) {
        Matcher plain = PLAIN.matcher(regex);
        boolean anchored = regex.startsWith("^");
        StringBuilder like = new StringBuilder(anchored ? "" : "%");
        for (int at = anchored ? 1 : 0; plain.region(at, regex.length()).lookingAt(); at = plain.end() + 2) {
            like.append(plain.group().replaceAll("\\\\(.)", "$1").replaceAll("[\\\\%_]", "\\\\$0"));
            String rest = regex.substring(plain.end());
            if (!rest.startsWith(".*")) {
                return rest.matches("\\$?") ? Optional.of(like + (rest.isEmpty() ? "%" : "")) : Optional.empty();
            }
            like.append('%');
        }
        return Optional.empty();
    }

    private static boolean isNan(DataType type, String exact) {
        return type.isDouble() && exact.equals("NaN");
    }
}
