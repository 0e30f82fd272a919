package furrow.app.importer;

import static java.util.stream.Collectors.joining;

import furrow.app.journal.Step;
import furrow.engine.io.ColumnSelection;
import furrow.engine.io.ImportOptions;
import furrow.engine.syntax.Lexer;
import java.util.List;

/** Writes the call that reads a source just as its settings do. */
public final class FreadCall {
    private FreadCall() {}

    public static String of(Step.Source source) {
        StringBuilder call = new StringBuilder("fread(").append(Lexer.quoteText(source.file()));
        for (String name : ImportOptions.NAMES) {
            List<String> values = source.options().get(name);
            if (values != null) {
                String list = values.stream().map(value -> element(name, value)).collect(joining(", "));
                boolean single = values.size() == 1 && !isNamed(name, values.getFirst());
                call.append(", ").append(name).append(" = ").append(single ? list : "c(" + list + ")");
            }
        }
        return call.append(')').toString();
    }

    private static boolean isNamed(String argument, String value) {
        return argument.equals(Classes.ARGUMENT) && value.contains("=");
    }

    private static String element(String argument, String value) {
        if (isNamed(argument, value)) {
            int equals = value.lastIndexOf('=');
            return Lexer.quoteName(value.substring(0, equals)) + " = " + Lexer.quoteText(value.substring(equals + 1));
        }
        if (ColumnSelection.isArgument(argument)) {
            String name = ColumnSelection.nameIn(value);
            return name == null ? value : Lexer.quoteText(name);
        }
        boolean bare = argument.matches(
                        "header|set\\.aside|find\\.sheet|regional\\.dates|whole\\.lines|strip\\.(white|symbols)|skip|nrows|widths")
                && value.matches("TRUE|FALSE|\\d+");
        return bare ? value : Lexer.quoteText(value);
    }
}
