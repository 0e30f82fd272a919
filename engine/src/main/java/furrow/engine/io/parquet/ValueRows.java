package furrow.engine.io.parquet;

import dev.hardwood.HardwoodContext;
import dev.hardwood.metadata.ParsedFooter;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowReader;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.SchemaNode;
import furrow.engine.io.Malformed;
import furrow.engine.io.SourceFile;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has the library read the columns that are nested or of a rare type, row by row and as Java's objects. */
final class ValueRows {
    private final ChannelFile file;
    private final List<SchemaNode> nodes;
    private final boolean selectable;
    private SoftReference<ParsedFooter> footer = new SoftReference<>(null);

    interface Taker {
        void take(@Nullable Object[] row);
    }

    ValueRows(SourceFile file, List<SchemaNode> nodes) {
        this.file = new ChannelFile(file);
        this.nodes = nodes;
        // The library selects columns by paths of names, so other names leave only all columns or none.
        selectable = nodes.stream()
                        .map(SchemaNode::name)
                        .filter(name -> !name.isBlank() && !name.contains("."))
                        .distinct()
                        .count()
                == nodes.size();
    }

    /** Hands over some rows of the columns at these rising positions. */
    void read(List<Integer> columns, long from, long count, Taker taker) throws IOException {
        ColumnProjection projection = selectable
                ? ColumnProjection.columns(
                        columns.stream().map(k -> nodes.get(k).name()).toArray(String[]::new))
                : ColumnProjection.all();
        @Nullable Object[] row = new Object[columns.size()];
        try (HardwoodContext context = HardwoodContext.builder()
                        .threads(1)
                        .metadataSource(_ -> footer())
                        .build();
                ParquetFileReader reader = ParquetFileReader.open(file, context);
                RowReader rows = reader.buildRowReader()
                        .projection(projection)
                        .skip(from)
                        .head(count)
                        .build()) {
            for (long left = count; left > 0; left--) {
                if (!rows.hasNext()) {
                    throw new Malformed("it is damaged: its columns differ in length");
                }
                rows.next();
                for (int k = 0; k < row.length; k++) {
                    int at = selectable ? k : columns.get(k);
                    row[k] = rows.isNull(at) ? null : ParquetTypes.toJava(rows.getValue(at), nodes.get(columns.get(k)));
                }
                taker.take(row);
            }
        }
    }

    private synchronized ParsedFooter footer() throws IOException {
        ParsedFooter known = footer.get();
        if (known == null) {
            known = ParsedFooter.readFrom(file);
            footer = new SoftReference<>(known);
        }
        return known;
    }
}
