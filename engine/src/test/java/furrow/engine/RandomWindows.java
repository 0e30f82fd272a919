package furrow.engine;

import furrow.engine.RandomTerms.Domain;
import furrow.engine.RandomTerms.Field;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Seeded calls of window functions, each of which has just one right answer.
 *
 * @param unique what tells the rows apart; empty if nothing is known to
 */
record RandomWindows(RandomTerms random, List<Field> fields, List<String> unique) {
    String of(Domain type) {
        if (type == Domain.INTEGER && random.chance(40)) {
            return unique.isEmpty() || random.chance(50)
                    ? random.pick("rank();dense_rank()") + over(keys(), "")
                    : random.pick("row_number();ntile(3);ntile(40)") + over(strictOrder(), "");
        }
        if (unique.isEmpty() || random.chance(55)) {
            return random.aggregate(type, fields, true, (own, _) -> random.field(own, fields)) + framed();
        }
        String value = random.field(type, fields);
        String nulls = random.chance(25) ? " IGNORE NULLS)" : ")";
        if (random.chance(50)) {
            String more =
                    random.pick(";;, 2;, 7, " + random.literal(type) + ";, 1, " + random.field(type, fields) + ";, -1");
            return random.pick("lag(;lead(") + value + more + nulls + over(strictOrder(), "");
        }
        return random.pick("first_value(@;last_value(@;nth_value(@, 2").replace("@", value)
                + nulls
                + over(strictOrder(), random.chance(70) ? frame("ROWS", this::count) : "");
    }

    /** A double whose last digits may differ. */
    String statistic() {
        return random.chance(20)
                ? random.pick("percent_rank();cume_dist()") + over(keys(), "")
                : random.statistic(fields) + framed();
    }

    private String framed() {
        Field key = random.pick(fields);
        return switch (random.below(6)) {
            case 0 -> over("", "");
            case 1 -> over(keys(), "");
            case 2 -> over(keys(), frame("GROUPS", this::count));
            case 3 -> over(key(key.sql()), frame("RANGE", () -> distance(key.type())));
            default -> unique.isEmpty() ? over("", "") : over(strictOrder(), frame("ROWS", this::count));
        };
    }

    private String over(String order, String frame) {
        String partition =
                random.chance(65) ? "PARTITION BY " + random.pick(fields).sql() : "";
        return " OVER (" + partition + (order.isEmpty() ? "" : " ORDER BY " + order) + frame + ")";
    }

    private String keys() {
        return key(random.pick(fields).sql())
                + (random.chance(30) ? ", " + key(random.pick(fields).sql()) : "");
    }

    private String key(String value) {
        return value + random.pick(";;; DESC; NULLS FIRST; DESC NULLS FIRST");
    }

    private String strictOrder() {
        return (random.chance(60) ? keys() + ", " : "") + String.join(", ", unique);
    }

    private String frame(String unit, Supplier<String> distance) {
        List<String> edges =
                List.of("UNBOUNDED PRECEDING", "@ PRECEDING", "CURRENT ROW", "@ FOLLOWING", "UNBOUNDED FOLLOWING");
        int start = random.below(4);
        int end = Math.max(Math.max(1, start), random.below(5));
        UnaryOperator<String> filled = edge -> {
            String amount = distance.get();
            return amount.isEmpty() && edge.contains("@") ? "CURRENT ROW" : edge.replace("@", amount);
        };
        return " " + unit + " BETWEEN " + filled.apply(edges.get(start)) + " AND " + filled.apply(edges.get(end))
                + (random.chance(20) ? " EXCLUDE " + random.pick("CURRENT ROW;GROUP;TIES") : "");
    }

    private String count() {
        return random.pick("0;1;1;2;3;9;70");
    }

    private String distance(Domain key) {
        return switch (key) {
            case INTEGER -> count();
            case DOUBLE, DECIMAL -> random.pick("0;1;0.25;2.5");
            case DATE, TIMESTAMP -> "INTERVAL " + random.pick("0 DAY;90 MINUTE;3 DAY;1 MONTH");
            default -> "";
        };
    }
}
