package furrow.app.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import furrow.app.text.CellFormat;
import furrow.app.text.RowBlock;
import furrow.engine.Snapshot;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.util.HashSet;
import org.jspecify.annotations.Nullable;

/** Writes a table as one JSON object a line. */
final class JsonLines {
    private JsonLines() {}

    static void write(Snapshot snapshot, OutputStream out) throws IOException {
        Table table = snapshot.table();
        if (new HashSet<>(table.names()).size() < table.width()) {
            throw FurrowException.name("two columns have one name, and a JSON reader would drop one. Rename it.");
        }
        try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
            json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).setRootValueSeparator(null);
            for (RowBlock block : RowBlock.covering(0, table.rows(), table.width())) {
                for (@Nullable String[] row : block.rows(snapshot, 0, table.width(), ZoneOffset.UTC)) {
                    json.writeStartObject();
                    for (int column = 0; column < row.length; column++) {
                        json.writeFieldName(table.names().get(column));
                        value(json, table.column(column).type(), row[column]);
                    }
                    json.writeEndObject();
                    json.writeRaw('\n');
                }
            }
        }
    }

    private static void value(JsonGenerator json, DataType type, @Nullable String exact) throws IOException {
        if (exact == null) {
            json.writeNull();
        } else if (type.is(DataType.Kind.LOGICAL)) {
            json.writeBoolean(exact.equals("TRUE"));
        } else if (CellFormat.isFiniteNumber(type, exact)) {
            json.writeNumber(exact);
        } else {
            json.writeString(exact);
        }
    }
}
