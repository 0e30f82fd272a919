package furrow.engine.function;

import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.csv.CsvWriter;
import furrow.engine.plan.Builder;
import furrow.engine.plan.Value;
import furrow.engine.plan.Vector;
import furrow.engine.syntax.Lexer;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Reading and writing files. */
final class FileFunctions {
    private FileFunctions() {}

    static void register(Registry.Topic topic) {
        topic.add(
                Nature.DATA_SHAPED,
                "fread(file, ...)",
                "Reads a file as a table. Named arguments such as sep and header override what is detected.",
                call -> {
                    Map<String, List<String>> options = new LinkedHashMap<>();
                    for (Argument argument : call.rest()) {
                        if (argument.name().isEmpty()) {
                            throw FurrowException.type(
                                    "after the file, each argument of fread needs its name, as in sep = \";\"");
                        }
                        options.put(argument.name(), setting(call, Values.vector("fread", argument.value())));
                    }
                    return new Value.Rows(call.context().read(path(call.text("file")), ImportOptions.of(options)));
                });
        topic.add(
                Nature.EFFECT,
                "fwrite(x, file, sep)",
                "Writes a table as CSV, or with tabs if the name ends in .tsv. The file is replaced whole or not at all.",
                call -> {
                    String file = call.text("file");
                    String separator = call.has("sep")
                            ? call.text("sep")
                            : file.toLowerCase(Locale.ROOT).endsWith(".tsv") ? "\t" : ",";
                    if (separator.length() != 1 || separator.charAt(0) > 127 || "\"\r\n".contains(separator)) {
                        throw FurrowException.value("sep must be one ASCII character, and not a quote or a line end");
                    }
                    CsvWriter.write(call.table("x"), separator.charAt(0), path(file), call.job());
                    return Value.Nothing.NULL;
                });
    }

    private static List<String> setting(Builder builder, Vector value) {
        List<String> texts = Values.texts(builder, value);
        return value.names().isEmpty()
                ? texts
                : IntStream.range(0, texts.size())
                        .mapToObj(at -> value.names().get(at) + "=" + texts.get(at))
                        .toList();
    }

    private static Path path(String name) {
        try {
            return Path.of(name.startsWith("~/") ? System.getProperty("user.home") + name.substring(1) : name);
        } catch (InvalidPathException e) {
            throw new FurrowException(
                    FurrowException.Category.FILE, Lexer.quoteText(name) + " is not a file name: " + e.getReason(), e);
        }
    }
}
