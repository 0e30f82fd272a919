package furrow.engine.cache;

import furrow.engine.column.DataType;
import furrow.engine.column.Shape;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** A column's type in a manifest: its kind and its places. Text has no places, so there that byte announces a shape. */
final class StoredTypes {
    private static final int NESTED = 1;

    private StoredTypes() {}

    static void write(DataType type, DataOutput out) throws IOException {
        Shape shape = type.shape();
        out.writeByte(type.kind().ordinal());
        out.writeByte(shape == null ? type.places() : NESTED);
        if (shape != null) {
            write(shape, out);
        }
    }

    static DataType read(ByteBuffer in) {
        byte kind = in.get();
        byte places = in.get();
        return kind == DataType.Kind.TEXT.ordinal() && places == NESTED
                ? shape(in).type()
                : Block.type(kind, places);
    }

    private static void write(Shape shape, DataOutput out) throws IOException {
        DataType plain = shape.plain();
        out.writeBoolean(plain != null);
        if (plain != null) {
            write(plain, out);
        }
        Map<String, Shape> fields = shape.fields();
        out.writeInt(fields == null ? -1 : fields.size());
        for (Map.Entry<String, Shape> field :
                Objects.requireNonNullElse(fields, Map.<String, Shape>of()).entrySet()) {
            Binary.writeText(out, field.getKey());
            write(field.getValue(), out);
        }
        for (Shape part : Arrays.asList(shape.entries(), shape.items())) {
            out.writeBoolean(part != null);
            if (part != null) {
                write(part, out);
            }
        }
    }

    private static Shape shape(ByteBuffer in) {
        DataType plain = in.get() == 0 ? null : read(in);
        int count = in.getInt();
        Map<String, Shape> fields = new LinkedHashMap<>();
        for (int k = 0; k < count; k++) {
            fields.put(Binary.readText(in), shape(in));
        }
        return new Shape(
                plain, count < 0 ? null : fields, in.get() == 0 ? null : shape(in), in.get() == 0 ? null : shape(in));
    }
}
