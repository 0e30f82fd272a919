package furrow.engine.io;

import java.nio.file.Path;
import java.util.Map;

/** Sound files that Furrow does not import. They are refused by name, with a way to their rows. */
final class OtherFormats {
    private static final String CONVERT = " Convert it to Parquet or CSV.";

    private static final Map<String, String> BY_START = Map.of(
            "\320\317\021\340", "an old .xls workbook, or one with a password. Save it as .xlsx without one.",
            "7z\274\257", "a 7z archive. Unpack it first.",
            "Rar!\032", "a RAR archive. Unpack it first.",
            "FEA1\0", "a Feather file of version 1. Write it again as version 2, which is Arrow.",
            "PARE\025", "an encrypted Parquet file. Write it again without a key.",
            "Obj\001", "an Avro file." + CONVERT,
            "\211HDF", "an HDF5 file." + CONVERT);

    private OtherFormats() {}

    /** Takes the file's first bytes, a character each. */
    static void refuse(Path file, String head) {
        if (head.startsWith("SQLite format 3\0")) {
            throw SeveralTables.inDatabase(file);
        }
        BY_START.forEach((start, what) -> {
            if (head.startsWith(start)) {
                throw FileErrors.cannotRead(file, "it is " + what);
            }
        });
    }
}
