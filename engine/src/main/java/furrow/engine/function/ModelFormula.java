package furrow.engine.function;

import static java.util.Objects.requireNonNullElse;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Spelling;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a formula such as {@code y ~ a + I(b^2)} stands for.
 *
 * @param names those of the terms, without the intercept
 */
record ModelFormula(Vector response, boolean intercept, List<String> names, List<Vector> terms) {
    private static final int MOST_TERMS = 200;

    /** A product of factors, each by how it is written. With none, it is the intercept. */
    private record Term(Map<String, Node> factors) {
        static final Term INTERCEPT = new Term(Map.of());

        static Term of(Node factor) {
            return new Term(Map.of(
                    factor instanceof Node.Name name
                            ? name.name()
                            : factor.place().text(),
                    factor));
        }

        Term times(Term other) {
            Map<String, Node> both = new LinkedHashMap<>(factors);
            both.putAll(other.factors);
            return new Term(both);
        }

        /** Whether what is left without one factor is nothing, or a part of an earlier term. */
        boolean hasMargin(String factor, List<Term> earlier) {
            List<String> rest = factors.keySet().stream()
                    .filter(other -> !other.equals(factor))
                    .toList();
            return rest.isEmpty()
                    || earlier.stream().anyMatch(term -> term.factors.keySet().containsAll(rest));
        }

        boolean isSame(Term other) {
            return factors.keySet().equals(other.factors.keySet());
        }
    }

    private record Regressor(String name, Vector values) {}

    static ModelFormula of(Invocation call) {
        if (!(call.argument("formula").node() instanceof Node.Call formula && formula.calls("~"))) {
            throw FurrowException.type("lm needs a formula, written in its place: lm(y ~ x + z, data = DT)");
        }
        List<String> others = call.isNull("data")
                ? List.of()
                : Values.items(call.value("data")).names().stream()
                        .filter(name -> !formula.operand(0).names(false).contains(name))
                        .toList();
        List<Term> all = new ArrayList<>(List.of(Term.INTERCEPT));
        add(formula.operand(1), true, others, all);
        // The response would explain itself.
        all.removeIf(Term.of(formula.operand(0))::isSame);
        boolean intercept = all.removeIf(Term.INTERCEPT::isSame);
        if (all.isEmpty() && !intercept) {
            throw FurrowException.type("this formula leaves nothing to fit");
        }
        all.sort(Comparator.comparingInt(term -> term.factors.size()));
        List<String> names = new ArrayList<>();
        List<Vector> terms = new ArrayList<>();
        boolean hasBaseline = intercept;
        for (int k = 0; k < all.size(); k++) {
            List<Regressor> products = List.of();
            for (Map.Entry<String, Node> factor : all.get(k).factors.entrySet()) {
                Vector values = values(call, factor.getValue());
                boolean logical = values.type().equals(DataType.LOGICAL);
                List<Regressor> own = new ArrayList<>();
                // As in R, FALSE gets a term too unless another term stands for it.
                if (logical && !(hasBaseline && all.get(k).hasMargin(factor.getKey(), all.subList(0, k)))) {
                    own.add(new Regressor(
                            factor.getKey() + "FALSE", Conversions.toDouble(call, Logic.not(call, values))));
                    hasBaseline = true;
                }
                own.add(new Regressor(factor.getKey() + (logical ? "TRUE" : ""), Conversions.toDouble(call, values)));
                products = products.isEmpty() ? own : crossed(call, products, own);
                requireFew(terms.size() + products.size());
            }
            products.forEach(product -> names.add(product.name));
            products.forEach(product -> terms.add(product.values));
        }
        return new ModelFormula(Conversions.toDouble(call, values(call, formula.operand(0))), intercept, names, terms);
    }

    private static List<Regressor> crossed(Invocation call, List<Regressor> left, List<Regressor> right) {
        return right.stream()
                .flatMap(y -> left.stream()
                        .map(x -> new Regressor(
                                x.name + ":" + y.name, Arithmetic.apply(call.quietly(), "*", x.values, y.values))))
                .toList();
    }

    private static void requireFew(int terms) {
        if (terms > MOST_TERMS) {
            throw FurrowException.limit("a formula may have at most " + MOST_TERMS + " terms");
        }
    }

    /** What a node gives on the columns of the data. */
    static Vector values(Invocation call, Node written) {
        Node node = requireNonNullElse(written.operandOf("I"), written);
        Vector values = Values.vector(
                "lm",
                call.isNull("data")
                        ? call.caller().evaluate(node)
                        : call.caller().evaluate(node, call.value("data")));
        if (values.type().isText()) {
            throw FurrowException.type(
                    "lm needs numbers, but " + Spelling.quote(node.place().summary())
                            + " is text. Fit each of its values with by, or give one a term such as I(side == \"buy\").");
        }
        return values;
    }

    /** Adds the terms that a node stands for, or takes them away. */
    private static void add(Node node, boolean adding, List<String> others, List<Term> terms) {
        if (node instanceof Node.Call sum && sum.calls("+", "-")) {
            if (sum.arguments().size() == 2) {
                add(sum.operand(0), adding, others, terms);
            }
            add(sum.operand(sum.arguments().size() - 1), adding == sum.calls("+"), others, terms);
            return;
        }
        boolean zero =
                node instanceof Node.Literal literal && literal.place().text().equals("0");
        for (Term term : zero ? List.of(Term.INTERCEPT) : expand(node, others)) {
            if (adding == zero) {
                terms.removeIf(term::isSame);
            } else if (terms.stream().noneMatch(term::isSame)) {
                terms.add(term);
            }
            requireFew(terms.size());
        }
    }

    private static List<Term> expand(Node node, List<String> others) {
        if (node instanceof Node.Literal && node.place().text().equals("1")) {
            return List.of(Term.INTERCEPT);
        }
        if (node instanceof Node.Literal || node.calls("^", "/", "%in%", "|")) {
            throw FurrowException.type("in a formula, arithmetic goes inside I(), as in I("
                    + node.place().summary() + ")");
        }
        if (node instanceof Node.Name name && name.name().equals(".")) {
            if (others.isEmpty()) {
                throw FurrowException.type(
                        "the . in a formula stands for the other columns of `data`, and there are none");
            }
            return others.stream()
                    .map(other -> Term.of(new Node.Name(other, node.place())))
                    .toList();
        }
        if (!(node instanceof Node.Call call && call.calls("(", ":", "*"))) {
            return List.of(Term.of(node));
        }
        List<Term> left = new ArrayList<>();
        add(call.operand(0), true, others, left);
        if (call.calls("(")) {
            return left;
        }
        List<Term> right = new ArrayList<>();
        add(call.operand(1), true, others, right);
        Stream<Term> products = left.stream().flatMap(term -> right.stream().map(term::times));
        return Stream.concat(call.calls("*") ? Stream.concat(left.stream(), right.stream()) : Stream.empty(), products)
                .toList();
    }
}
