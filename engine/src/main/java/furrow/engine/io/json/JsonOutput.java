package furrow.engine.io.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.io.RowBatches;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a table as one JSON object a line, or as an array of those. JSON has no Inf or NaN, so those are text. */
public final class JsonOutput {
    private JsonOutput() {}

    public static void write(Table table, OutputStream out, Job job, boolean array) throws IOException {
        List<SerializedString> names =
                table.names().stream().map(SerializedString::new).toList();
        try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
            json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).setRootValueSeparator(null);
            json.writeRaw(array ? "[\n" : "");
            RowBatches.forEach(job, table, (from, count) -> {
                List<@Nullable String[]> cells = table.columns().stream()
                        .map(column -> ValueText.of(column, from, count, ZoneOffset.UTC))
                        .toList();
                for (int row = 0; row < count; row++) {
                    json.writeStartObject();
                    for (int k = 0; k < names.size(); k++) {
                        json.writeFieldName(names.get(k));
                        write(json, table.column(k).type(), cells.get(k)[row]);
                    }
                    json.writeEndObject();
                    json.writeRaw(array && from + row + 1 < table.rows() ? ",\n" : "\n");
                }
            });
            json.writeRaw(array ? "]\n" : "");
        }
    }

    private static void write(JsonGenerator json, DataType type, @Nullable String exact) throws IOException {
        if (exact == null) {
            json.writeNull();
        } else if (type.is(DataType.Kind.LOGICAL)) {
            json.writeBoolean(exact.equals("TRUE"));
        } else if ((type.isQuantity() || type.is(DataType.Kind.DURATION))
                && Character.isDigit(exact.charAt(exact.length() - 1))) {
            json.writeNumber(exact);
        } else {
            json.writeString(exact);
        }
    }
}
