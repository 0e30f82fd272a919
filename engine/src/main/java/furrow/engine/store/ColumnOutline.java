package furrow.engine.store;

import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file says about a column before any row is read.
 *
 * @param type null if only the values can tell
 * @param bounds empty if there is no value. For doubles and texts, they tell no more than that.
 * @param onlyText the text that all present values are, if that is known
 */
public record ColumnOutline(
        String name,
        @Nullable DataType type,
        Bounds bounds,
        @Nullable String onlyText) {
    private static final int LONGEST_TEXT = 1024;

    /** The columns of an {@code .ftab} file. */
    public static List<ColumnOutline> ofSaved(FileChannel file) throws IOException {
        StoreFile.Manifest manifest = TableFile.in(file).manifest();
        List<ColumnOutline> columns = new ArrayList<>();
        for (ColumnLayout column : manifest.columns()) {
            ColumnLayout.Pool pool = column.pool();
            // The starts of a pool have one row more than it has texts.
            String only = pool != null && pool.starts().rows() == 2 && pool.byteCount() <= LONGEST_TEXT
                    ? new String(Binary.read(file, pool.bytes(), (int) pool.byteCount()), StandardCharsets.UTF_8)
                    : null;
            columns.add(new ColumnOutline(
                    manifest.names().get(columns.size()),
                    column.type(),
                    column.blocks().bounds(0, column.rows()),
                    only));
        }
        return columns;
    }

    public boolean hasValues() {
        return !bounds.isEmpty();
    }
}
