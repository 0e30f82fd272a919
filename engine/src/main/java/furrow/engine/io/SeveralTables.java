package furrow.engine.io;

import furrow.engine.api.Api;
import furrow.engine.error.FurrowException;
import java.nio.file.Path;
import java.util.List;

/** A file that holds tables of which none is the obvious one, so that the user must choose. */
@Api
public final class SeveralTables extends FurrowException {
    private static final long serialVersionUID = 1;
    private static final int MOST_NAMED = 50;

    private final transient Path file;
    private final transient List<String> files;

    private SeveralTables(Path file, List<String> files, String cause) {
        super(Category.FILE, FileErrors.cannotRead(file, cause).getMessage());
        this.file = file;
        this.files = files;
    }

    static SeveralTables inArchive(Path file, List<String> files) {
        return new SeveralTables(file, files, "it has " + files.size() + " files. " + advice(files));
    }

    static SeveralTables inDatabase(Path file) {
        return new SeveralTables(
                file,
                List.of(),
                "it is a SQLite database. Open it with db <- dbConnect(\"" + addressOf(file)
                        + "\"); dbListTables(db) then names its tables, and dbGetQuery reads them.");
    }

    static String advice(List<String> names) {
        return "Choose with sheet = one of: " + String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMED)))
                + (names.size() > MOST_NAMED ? ", …" : "");
    }

    private static String addressOf(Path file) {
        // In a plain path, a question mark would start the driver's settings.
        return "jdbc:sqlite:" + (file.toString().contains("?") ? file.toUri() : file);
    }

    /** What {@code dbConnect} takes, if the file is a database. */
    public String address() {
        return addressOf(file);
    }

    public Path file() {
        return file;
    }

    /** The files of an archive, as {@code sheet} names them. A SQLite database has none. */
    public List<String> files() {
        return files;
    }
}
