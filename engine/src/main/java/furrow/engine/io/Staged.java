package furrow.engine.io;

import furrow.engine.cache.Binary;
import furrow.engine.cache.CachedTable;
import furrow.engine.cache.StagedColumn;
import furrow.engine.io.typed.StoredFields;
import furrow.engine.table.Table;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the reader of any format hands to the cache file. */
public record Staged(
        List<String> names,
        List<StagedColumn> columns,
        Map<String, String> settings,
        Problems problems,
        Evidence evidence) {

    /** A setting that lists the numbers of the converted columns, if those are not all. The others are missing. */
    public static final String CONVERTED = "columns converted";

    /** A setting that says that a sheet's cells have their true types, so that a text is meant as one. */
    public static final String EXACT_TYPES = "exact types";

    /** A setting that names the separator of delimited text. */
    public static final String SEPARATOR = "separator";

    /** A setting that lists the places at which aligned columns start. */
    public static final String COLUMN_STARTS = "columns start at";

    /** A setting that counts the last lines that looked like footers or a total, if any did. */
    public static final String ENDING = "lines like footers";

    /** The settings and problems, as they are stored beside the table. */
    byte[] notes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(settings.size());
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            Binary.writeText(out, setting.getKey());
            Binary.writeText(out, setting.getValue());
        }
        evidence.write(out);
        out.writeLong(problems.count());
        for (Problem problem : problems.first()) {
            out.writeLong(problem.line());
            Binary.writeText(out, problem.column());
            Binary.writeText(out, problem.text());
            Binary.writeText(out, problem.reason());
        }
        return bytes.toByteArray();
    }

    /** Reads {@link #notes} back. The file is named as the user names it this time. */
    static Imported imported(CachedTable stored, String file, String fingerprint) {
        ByteBuffer in = ByteBuffer.wrap(stored.notes());
        Map<String, String> settings = new LinkedHashMap<>();
        for (int left = in.getInt(); left > 0; left--) {
            settings.put(Binary.readText(in), Binary.readText(in));
        }
        Evidence evidence = Evidence.read(in);
        long count = in.getLong();
        List<Problem> problems = new ArrayList<>();
        while (in.hasRemaining()) {
            problems.add(
                    new Problem(file, in.getLong(), Binary.readText(in), Binary.readText(in), Binary.readText(in)));
        }
        String converted = settings.get(CONVERTED);
        Table table = StoredFields.folded(stored.table());
        return new Imported(
                converted == null ? table : UnconvertedColumn.outside(converted, table),
                Collections.unmodifiableMap(settings),
                List.copyOf(problems),
                count,
                fingerprint,
                evidence);
    }
}
