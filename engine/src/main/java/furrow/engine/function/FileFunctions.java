package furrow.engine.function;

import static java.util.Objects.requireNonNullElse;

import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.io.ColumnSelection;
import furrow.engine.io.ExportFormat;
import furrow.engine.io.FileErrors;
import furrow.engine.io.ImportOptions;
import furrow.engine.syntax.Lexer;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reading and writing files. */
public final class FileFunctions {
    private FileFunctions() {}

    static void register(Registry.Topic topic) {
        topic.add(
                Nature.DATA_SHAPED,
                "fread(file, ..., text, input)",
                "Reads a file, a folder or a pattern such as 2024-*.csv as one table, or the lines in text. Named arguments such as sep and header override what is detected, and select or drop leaves columns out. A partitioned store is read only as queries need it.",
                call -> {
                    Map<String, List<String>> options = new LinkedHashMap<>();
                    for (Argument argument : call.rest()) {
                        if (argument.name().isEmpty()) {
                            throw FurrowException.type(
                                    "after the file, each argument of fread needs its name, as in sep = \";\"");
                        }
                        if (!ColumnSelection.isArgument(argument.name())) {
                            options.put(argument.name(), setting(call, Values.vector("fread", argument.value())));
                        } else if (argument.value() != Value.Nothing.NULL) {
                            putColumns(call, argument.name(), Values.vector("fread", argument.value()), options);
                        }
                    }
                    String source = call.has("text")
                            ? String.join("\n", call.texts("text"))
                            : call.text(call.has("input") ? "input" : "file");
                    return new Value.Rows(
                            call.has("text") || source.contains("\n")
                                    ? call.caller()
                                            .filesAndDatabases()
                                            .readText(source, ImportOptions.of(options), call.job())
                                    : call.caller().read(path(source), ImportOptions.of(options)));
                });
        topic.add(
                Nature.EFFECT,
                "fwrite(x, file, sep)",
                "Writes a table in the format of the file's extension, or with sep, as delimited text. The file is replaced whole or not at all. Its folder is made if that is named key=value.",
                call -> {
                    Table table = call.table("x");
                    Path file = call.caller().filesAndDatabases().target(path(call.text("file")), table);
                    makePartition(file);
                    if (!call.has("sep")) {
                        ExportFormat.of(file).write(table, file, call.zone(), call.job());
                    } else if (call.text("sep").length() == 1) {
                        ExportFormat.writeDelimited(table, call.text("sep").charAt(0), file, call.job());
                    } else {
                        throw FurrowException.value("sep must be one character");
                    }
                    return Value.Nothing.NULL;
                });
    }

    /** Any other folder that is not there is more likely a slip of the pen. */
    private static void makePartition(Path file) {
        Path folder = file.getParent();
        if (folder != null && String.valueOf(folder.getFileName()).indexOf('=') > 0) {
            try {
                Files.createDirectories(folder);
            } catch (IOException e) {
                throw FileErrors.failed("make the partition " + folder, e);
            }
        }
    }

    private static List<String> setting(Builder builder, Vector value) {
        List<String> texts = Values.texts(builder, value);
        return value.names().isEmpty()
                ? texts
                : IntStream.range(0, texts.size())
                        .mapToObj(at -> value.names().get(at) + "=" + texts.get(at))
                        .toList();
    }

    /** As in data.table, {@code select = c(id = "character")} also gives the types. */
    private static void putColumns(Builder builder, String name, Vector columns, Map<String, List<String>> options) {
        List<String> texts = Values.texts(builder, columns);
        if (!columns.type().isText()) {
            if (texts.stream().anyMatch(text -> ColumnSelection.nameIn(text) != null)) {
                throw FurrowException.value("`" + name + "` takes the names of columns, or their numbers from 1");
            }
            options.put(name, texts);
            return;
        }
        boolean typed = name.equals(ColumnSelection.SELECT) && !columns.names().isEmpty();
        options.put(
                name,
                (typed ? columns.names() : texts)
                        .stream().map(ColumnSelection::entryFor).toList());
        if (typed) {
            options.put("colClasses", setting(builder, columns));
        }
    }

    /** A file as a script names it, in which {@code ~/} is the home folder. */
    public static Path path(String name) {
        try {
            return Path.of(
                    name.startsWith("~/")
                            ? requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"))
                                    + name.substring(1)
                            : name);
        } catch (InvalidPathException e) {
            throw new FurrowException(
                    FurrowException.Category.FILE, Lexer.quoteText(name) + " is not a file name: " + e.getReason(), e);
        }
    }
}
