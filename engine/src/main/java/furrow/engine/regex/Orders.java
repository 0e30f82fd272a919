package furrow.engine.regex;

import furrow.engine.error.FurrowException;
import furrow.engine.regex.Token.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Of the alternatives in a group that lead to the same match, TRE takes the longest and RE2/J the first. So those of
 * fixed lengths are put longest first, and each of any others comes first in one order of the pattern.
 */
final class Orders {
    private static final int MOST_ORDERS = 64;
    private static final int VARIES = -1;

    private final List<Token> tokens;
    private int at;

    /** A pattern in another order, and the number that each of its groups, captured or not, has there. */
    record Order(Program program, int[] groups, int[] captured) {}

    /** A part of the pattern: its orders, as indices of tokens, and how many characters it matches. */
    private record Part(List<List<Integer>> orders, int length) {
        static Part of(int token, int length) {
            return new Part(List.of(List.of(token)), length);
        }

        Part then(Part next) {
            requireFew((long) orders.size() * next.orders.size());
            return new Part(
                    orders.stream()
                            .flatMap(own -> next.orders.stream()
                                    .map(other -> Stream.concat(own.stream(), other.stream())
                                            .toList()))
                            .toList(),
                    length == VARIES || next.length == VARIES ? VARIES : length + next.length);
        }
    }

    private Orders(List<Token> tokens) {
        this.tokens = tokens;
    }

    /** None if the pattern is right as it is written. */
    static List<Order> of(List<Token> tokens) {
        List<Integer> written = IntStream.range(0, tokens.size()).boxed().toList();
        List<List<Integer>> orders = new Orders(tokens).choice(false).orders;
        return orders.equals(List.of(written))
                ? List.of()
                : orders.stream().map(order -> compile(tokens, written, order)).toList();
    }

    private static Order compile(List<Token> tokens, List<Integer> written, List<Integer> order) {
        List<Integer> opens =
                order.stream().filter(k -> tokens.get(k).kind() == Kind.OPEN).toList();
        List<Token> capturing = order.stream()
                .map(k -> opens.contains(k) ? new Token(Kind.OPEN, "(") : tokens.get(k))
                .toList();
        Stream<Integer> captured = written.stream().filter(k -> tokens.get(k).equals(new Token(Kind.OPEN, "(")));
        return new Order(
                new Program(capturing, false),
                opens.stream().sorted().mapToInt(k -> opens.indexOf(k) + 1).toArray(),
                IntStream.concat(IntStream.of(0), captured.mapToInt(k -> opens.indexOf(k) + 1))
                        .toArray());
    }

    private Part choice(boolean inGroup) {
        List<Part> alternatives = new ArrayList<>(List.of(sequence()));
        List<Integer> bars = new ArrayList<>();
        while (isAt(Kind.BAR)) {
            bars.add(at++);
            alternatives.add(sequence());
        }
        boolean fixed = alternatives.stream().allMatch(part -> part.length != VARIES);
        boolean even = alternatives.stream().map(Part::length).distinct().count() == 1;
        // The length of the whole match settles a choice after which nothing is left to match.
        boolean open = inGroup && tokens.stream().skip(at).anyMatch(Orders::takesText);
        if (open && fixed) {
            alternatives.sort(Comparator.comparingInt(Part::length).reversed());
        }
        List<List<Integer>> orders = new ArrayList<>();
        for (int turn = open && !fixed ? alternatives.size() : 1; turn > 0; turn--) {
            Part joined = alternatives.getFirst();
            for (int k = 0; k < bars.size(); k++) {
                joined = joined.then(Part.of(bars.get(k), 0)).then(alternatives.get(k + 1));
            }
            orders.addAll(joined.orders);
            requireFew(orders.size());
            Collections.rotate(alternatives, -1);
        }
        return new Part(orders, even ? alternatives.getFirst().length : VARIES);
    }

    private Part sequence() {
        Part sequence = new Part(List.of(List.of()), 0);
        while (at < tokens.size() && !isAt(Kind.BAR) && !isAt(Kind.CLOSE)) {
            Kind kind = tokens.get(at).kind();
            sequence = sequence.then(Part.of(at++, kind == Kind.REPEAT ? VARIES : kind == Kind.ONE ? 1 : 0));
            if (kind == Kind.OPEN) {
                sequence = sequence.then(choice(true)).then(Part.of(at++, 0));
            }
        }
        return sequence;
    }

    private boolean isAt(Kind kind) {
        return at < tokens.size() && tokens.get(at).kind() == kind;
    }

    private static boolean takesText(Token token) {
        return token.kind() == Kind.ONE || token.kind() == Kind.REPEAT;
    }

    private static void requireFew(long orders) {
        if (orders > MOST_ORDERS) {
            throw FurrowException.type("this regular expression has too many alternatives to tell which of them R takes"
                    + " for its groups. Use perl = TRUE, which takes the first that fits.");
        }
    }
}
