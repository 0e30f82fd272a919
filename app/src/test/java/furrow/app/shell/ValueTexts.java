package furrow.app.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Variable;
import furrow.engine.io.ExportFormat;
import furrow.engine.syntax.Lexer;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A session's values as texts, to compare them by. */
final class ValueTexts {
    private ValueTexts() {}

    /** Each variable that has rows, with its types, key and cells. */
    static Map<String, String> ofVariables(Session session) {
        Map<String, String> values = new TreeMap<>();
        for (Variable variable : session.variables()) {
            if (!List.of("a function", "a database").contains(variable.description())) {
                values.put(variable.name(), of(session, Lexer.quoteName(variable.name()), true));
            }
        }
        return values;
    }

    /** The value of an expression, as CSV on one line. */
    static String of(Session session, String expression, boolean typed) {
        try (Result result = session.runReadOnly(expression, new Monitor("test"))) {
            if (result.snapshot() == null) {
                return "nothing";
            }
            Table table = result.snapshot().table();
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            session.export(table, ExportFormat.CSV, text, new Monitor("test"));
            return (typed
                            ? table.columns().stream()
                                            .map(column -> column.type() + "/"
                                                    + column.type().places())
                                            .toList()
                                    + " " + table.key() + " "
                            : "")
                    + text.toString(UTF_8).strip().replace('\n', ' ');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
