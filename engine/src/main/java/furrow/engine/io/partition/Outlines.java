package furrow.engine.io.partition;

import furrow.engine.column.Bounds;
import furrow.engine.column.ValueText;
import furrow.engine.io.FileErrors;
import furrow.engine.io.parquet.Footer;
import furrow.engine.store.ColumnOutline;
import furrow.engine.store.FileStamp;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The columns of a store's files, from their footers. Each version of a file is read once. */
public final class Outlines {
    private final Map<Path, Known> known = new ConcurrentHashMap<>();

    private record Known(FileStamp stamp, List<ColumnOutline> columns) {}

    /** The columns that reading the file gives. */
    List<ColumnOutline> of(Path file) {
        try {
            FileStamp stamp = FileStamp.of(file);
            Known last = known.get(file);
            if (last == null || !last.stamp.equals(stamp)) {
                last = new Known(stamp, Store.isSaved(file) ? ofSaved(file) : of(Footer.of(file), file));
                known.put(file, last);
            }
            return last.columns;
        } catch (IOException e) {
            throw FileErrors.failed("read " + file, e);
        }
    }

    private static List<ColumnOutline> ofSaved(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return ColumnOutline.ofSaved(channel);
        }
    }

    private static List<ColumnOutline> of(Footer footer, Path file) {
        List<ColumnOutline> columns = new ArrayList<>(footer.outline());
        for (KeyNote.Key key : KeyNote.read(footer.note(KeyNote.NOTE), footer.names(), file)) {
            Bounds bounds = key.value().bounds(0, 1);
            String text = ValueText.of(key.value(), 0, 1, ZoneOffset.UTC)[0];
            columns.add(
                    key.position(), new ColumnOutline(key.name(), key.value().type(), bounds, text));
        }
        return columns;
    }
}
