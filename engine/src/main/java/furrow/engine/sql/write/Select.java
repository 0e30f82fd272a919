package furrow.engine.sql.write;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A SELECT that is being put together, with the named queries that it reads. */
final class Select {
    private static final int WIDEST_LINE = 100;

    private final List<String> with;
    private final String table;
    private final String from;
    private final List<Sql> where = new ArrayList<>();
    private final List<String> order = new ArrayList<>();
    private List<String> columns = List.of();
    private List<String> keys = List.of();

    /** It adds the queries that it needs to name to a list, which all selects of one statement share. */
    Select(String table, List<String> with) {
        this(with, table, Sql.name(table).text());
    }

    private Select(List<String> with, String table, String from) {
        this.with = with;
        this.table = table;
        this.from = from;
    }

    /** A select to which clauses can be added that name this one's columns: itself, or else one that reads it. */
    Select open() {
        return columns.isEmpty() ? this : reading(named());
    }

    /** This select with some columns of another, which has one row for each of this one's keys. */
    Select joined(Select other, List<String> keys, List<String> taken) {
        String left = named();
        String right = other.named();
        Select both = reading(left + " JOIN " + right + " ON "
                + keys.stream()
                        .map(key -> Sql.name(key).text())
                        .map(key -> left + "." + key + " IS NOT DISTINCT FROM " + right + "." + key)
                        .collect(Collectors.joining(" AND ")));
        both.pick(Stream.concat(
                        Stream.of(left + ".*"),
                        taken.stream().map(name -> right + "." + Sql.name(name).text()))
                .toList());
        return both.open();
    }

    void filter(Sql condition) {
        where.add(condition);
    }

    /** Sorts are stable, so the earlier order decides between ties. */
    void sort(List<String> terms) {
        order.removeIf(earlier -> terms.stream().anyMatch(term -> subject(term).equals(subject(earlier))));
        order.addAll(0, terms);
    }

    boolean isSorted() {
        return !order.isEmpty();
    }

    void pick(List<String> picked) {
        columns = picked;
    }

    /** The keys come first among the columns. */
    void group(Map<String, Sql> by, Map<String, Sql> figures) {
        List<String> names = List.copyOf(by.keySet());
        keys = IntStream.range(0, names.size())
                .mapToObj(at -> Sql.name(names.get(at)).equals(by.get(names.get(at)))
                        ? Sql.name(names.get(at)).text()
                        : String.valueOf(at + 1))
                .toList();
        columns = Stream.concat(by.entrySet().stream(), figures.entrySet().stream())
                .map(column -> column.getValue().as(column.getKey()))
                .toList();
        order.clear();
    }

    String text() {
        return (with.isEmpty() ? "" : "WITH " + String.join(", ", with) + "\n")
                + body("\n")
                + clause("\nORDER BY ", order, ",", "\n");
    }

    private String named() {
        String name = (table.toLowerCase(Locale.ROOT).startsWith("step") ? "part" : "step") + (with.size() + 1);
        with.add(name + " AS (\n  " + body("\n  ") + "\n)");
        return name;
    }

    private Select reading(String source) {
        Select outer = new Select(with, table, source);
        outer.order.addAll(order);
        return outer;
    }

    /** Each line after the first begins with {@code next}. Indenting afterwards would change a name that has a line end. */
    private String body(String next) {
        List<String> conditions = where.stream()
                .map(condition -> where.size() > 1 ? condition.within(Sql.Level.AND) : condition.text())
                .toList();
        return clause("SELECT ", columns.isEmpty() ? List.of("*") : columns, ",", next) + next + "FROM "
                + from + clause(next + "WHERE ", conditions, " AND", next)
                + clause(next + "GROUP BY ", keys, ",", next);
    }

    private static String clause(String start, List<String> items, String separator, String next) {
        String line = String.join(separator + " ", items);
        return items.isEmpty()
                ? ""
                : start + (line.length() <= WIDEST_LINE ? line : String.join(separator + next + "  ", items));
    }

    private static String subject(String term) {
        return term.replaceFirst("( DESC| NULLS FIRST)$", "");
    }
}
