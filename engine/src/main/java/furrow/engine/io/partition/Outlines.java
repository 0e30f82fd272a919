package furrow.engine.io.partition;

import furrow.engine.column.Bounds;
import furrow.engine.column.ValueText;
import furrow.engine.io.FileErrors;
import furrow.engine.io.parquet.Footer;
import furrow.engine.store.ColumnOutline;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** The columns that reading a store's file would give, from its footer. */
final class Outlines {
    private Outlines() {}

    static List<ColumnOutline> of(Path file) {
        if (!Store.isSaved(file)) {
            return of(Footer.of(file), file);
        }
        try (FileChannel channel = FileChannel.open(file)) {
            return ColumnOutline.ofSaved(channel);
        } catch (IOException e) {
            throw FileErrors.failed("read " + file, e);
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
