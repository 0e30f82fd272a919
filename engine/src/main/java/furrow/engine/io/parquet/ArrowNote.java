package furrow.engine.io.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.DataType;
import furrow.engine.time.Unit;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** The note in which pyarrow and Polars keep what Parquet has no type for. */
final class ArrowNote {
    static final String NOTE = "ARROW:schema";

    private final Map<String, DataType> durations = new HashMap<>();
    private final Map<String, Categories> categories = new HashMap<>();

    private ArrowNote() {}

    /** Reads the flat buffer itself, since Arrow's own schema class is slow to load. */
    static ArrowNote in(Map<String, String> notes) {
        ArrowNote note = new ArrowNote();
        String text = notes.get(NOTE);
        if (text == null) {
            return note;
        }
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(text)).order(ByteOrder.LITTLE_ENDIAN);
            // The length comes first, and in all but the oldest files a mark before that.
            Schema schema = new Schema();
            Message.getRootAsMessage(bytes.position(bytes.getInt(0) == -1 ? 8 : 4))
                    .header(schema);
            for (int k = 0; k < schema.fieldsLength(); k++) {
                note.add(schema.fields(k));
            }
            return note;
        } catch (RuntimeException damaged) {
            // Parquet's own types still hold every value.
            return new ArrowNote();
        }
    }

    /** The type of a column of durations, which are stored as integers; null for any other. */
    @Nullable
    DataType duration(String column) {
        return durations.get(column);
    }

    /** Null unless the column is categorical. */
    @Nullable
    Categories categories(String column) {
        return categories.get(column);
    }

    private void add(Field field) {
        if (field.typeType() == Type.Duration) {
            Duration duration = new Duration();
            field.type(duration);
            durations.put(field.name(), new DataType(DataType.Kind.DURATION, Unit.values()[duration.unit()]));
        }
        if (field.dictionary() != null) {
            categories.put(field.name(), categoriesOf(field));
        }
    }

    private static Categories categoriesOf(Field field) {
        Int code = field.dictionary().indexType();
        Set<String> allowed = null;
        boolean ofPolars = false;
        for (int k = 0; k < field.customMetadataLength(); k++) {
            String key = field.customMetadata(k).key();
            ofPolars |= key.startsWith("_PL_");
            allowed = key.startsWith("_PL_ENUM_VALUES")
                    ? counted(field.customMetadata(k).value())
                    : allowed;
        }
        return new Categories(code == null ? 31 : code.bitWidth() - (code.isSigned() ? 1 : 0), allowed, ofPolars);
    }

    /** Reads texts that each follow their number of bytes and a semicolon. */
    private static Set<String> counted(String list) {
        Set<String> texts = new HashSet<>();
        for (ByteBuffer in = UTF_8.encode(list); in.hasRemaining(); ) {
            int length = 0;
            for (byte digit = in.get(); digit != ';'; digit = in.get()) {
                length = 10 * length + digit - '0';
            }
            texts.add(UTF_8.decode(in.slice(in.position(), length)).toString());
            in.position(in.position() + length);
        }
        return texts;
    }
}
