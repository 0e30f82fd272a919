package furrow.app.text;

import furrow.engine.syntax.Lexer;
import java.nio.file.Path;
import java.util.function.Predicate;

/** Names a file's table so that a script can use the name as it is. */
public final class TableNames {
    private TableNames() {}

    /** The file's name up to its first dot, made plain, and numbered if that name is taken. */
    public static String of(Path file, Predicate<String> taken) {
        String stem = String.valueOf(file.getFileName())
                .replaceFirst("(?s)(?<=.)\\..*", "")
                .replaceAll("[^\\p{L}\\p{N}]+", "_")
                .replaceAll("^_|_$", "");
        String plain = !stem.isEmpty() && Lexer.quoteName(stem).equals(stem) && !stem.equals("DT") ? stem : "t_" + stem;
        String name = plain;
        for (int number = 2; taken.test(name); number++) {
            name = plain + "_" + number;
        }
        return name;
    }
}
