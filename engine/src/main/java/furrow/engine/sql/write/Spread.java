package furrow.engine.sql.write;

import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Spelling;
import furrow.engine.table.Table;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Writes a {@code dcast} of rows that are already grouped: a figure for each heading that the table has now. */
final class Spread {
    private final Oracle oracle;
    private final Node.Call call;
    private final Input groups;
    private final List<String> down;
    private final List<String> across;
    private final List<String> figures;

    Spread(Oracle oracle, Node.Call call, Input groups) {
        this.oracle = oracle;
        this.call = call;
        this.groups = groups;
        if (!(call.operand(1) instanceof Node.Call formula)
                || !formula.calls("~")
                || !groups.isWhole()
                || !call.arguments().stream()
                        .skip(2)
                        .allMatch(argument -> argument.name().matches("value\\.var|fill"))) {
            throw Sql.none(call);
        }
        down = formula.operand(0).names(false).stream()
                .filter(name -> !name.equals("."))
                .toList();
        across = formula.operand(1).names(false);
        figures = argument("value.var").map(Constants::texts).orElseThrow(() -> Sql.none(call)).stream()
                .map(String::valueOf)
                .toList();
    }

    /** The columns by which the answer is sorted. */
    List<String> keys() {
        return down;
    }

    void applyTo(Select select) {
        String place = call.place().text();
        String rest =
                place.substring(call.operand(0).place().end() - call.place().start());
        Iterator<String> names = groups.ask("dcast(DT" + rest).names().iterator();
        Map<String, Sql> by = new LinkedHashMap<>();
        down.forEach(key -> by.put(names.next(), Sql.name(key)));
        if (down.isEmpty()) {
            by.put(names.next(), Sql.text("."));
        }
        List<Sql> headings = headings();
        Map<String, Sql> cells = new LinkedHashMap<>();
        for (String figure : figures) {
            for (Sql heading : headings) {
                Sql cell =
                        Sql.atom(Sql.call("max", Sql.name(figure)).text() + " FILTER (WHERE " + heading.text() + ")");
                String name = names.next();
                Sql filled = argument("fill")
                        .map(fill -> Sql.call("coalesce", cell, new Values(groups).of(fill)))
                        .orElse(cell);
                if (by.containsKey(name) || cells.put(name, filled) != null) {
                    throw FurrowException.value(
                            "SQL cannot tell apart the two columns that are named " + Spelling.quote(name));
                }
            }
        }
        select.group(by, cells);
    }

    private List<Sql> headings() {
        String keys = across.stream().map(Lexer::quoteName).collect(Collectors.joining(", "));
        Table found = groups.ask("DT[, .N, keyby = list(" + keys + ")]");
        return LongStream.range(0, found.rows())
                .mapToObj(row -> Sql.all(IntStream.range(0, across.size())
                        .mapToObj(key -> Conditions.equalTo(
                                Sql.name(across.get(key)), found.column(key).type(), oracle.cell(found, key, row)))
                        .toList()))
                .toList();
    }

    private Optional<Node> argument(String name) {
        return call.arguments().stream()
                .filter(argument -> argument.name().equals(name))
                .findFirst()
                .map(Node.Argument::value);
    }
}
