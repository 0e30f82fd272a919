package furrow.engine.io.arrow;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.util.hash.ArrowBufHasher;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** A number of a width that the library has no vector for: a decimal of 32 or 64 bits, or an integer of 128. */
final class OddNumber extends ArrowType.ExtensionType {
    /** The library's type of the same values. */
    final ArrowType declared;

    private final int bytes;

    private OddNumber(ArrowType declared, int bits) {
        this.declared = declared;
        bytes = bits / Byte.SIZE;
    }

    /** A file's columns, with this type in place of those that it stands for, at any depth. */
    static Schema columnsOf(org.apache.arrow.flatbuf.Schema stored) {
        return new Schema(IntStream.range(0, stored.fieldsLength())
                .mapToObj(k -> column(stored.fields(k)))
                .toList());
    }

    private static Field column(org.apache.arrow.flatbuf.Field stored) {
        if (!isIn(stored)) {
            return Field.convertField(stored);
        }
        OddNumber own = of(stored);
        var coding = stored.dictionary();
        var codes = coding == null ? null : coding.indexType();
        DictionaryEncoding dictionary = coding == null
                ? null
                : new DictionaryEncoding(
                        coding.id(),
                        coding.isOrdered(),
                        codes == null ? null : new Int(codes.bitWidth(), codes.isSigned()));
        return new Field(
                stored.name(),
                new FieldType(stored.nullable(), own == null ? getTypeForField(stored) : own, dictionary),
                children(stored).map(OddNumber::column).toList());
    }

    private static boolean isIn(org.apache.arrow.flatbuf.Field stored) {
        return of(stored) != null || children(stored).anyMatch(OddNumber::isIn);
    }

    private static Stream<org.apache.arrow.flatbuf.Field> children(org.apache.arrow.flatbuf.Field stored) {
        return IntStream.range(0, stored.childrenLength()).mapToObj(stored::children);
    }

    private static @Nullable OddNumber of(org.apache.arrow.flatbuf.Field stored) {
        if (stored.typeType() == Type.Decimal) {
            var decimal = (org.apache.arrow.flatbuf.Decimal) stored.type(new org.apache.arrow.flatbuf.Decimal());
            return decimal.bitWidth() > Long.SIZE
                    ? null
                    : new OddNumber(
                            new Decimal(decimal.precision(), decimal.scale(), 2 * Long.SIZE), decimal.bitWidth());
        }
        return stored.typeType() == Type.Int
                        && getTypeForField(stored) instanceof Int wide
                        && wide.getBitWidth() > Long.SIZE
                ? new OddNumber(wide, wide.getBitWidth())
                : null;
    }

    @Override
    public ArrowType storageType() {
        return new FixedSizeBinary(bytes);
    }

    @Override
    public String extensionName() {
        return "furrow.number";
    }

    @Override
    public boolean extensionEquals(ExtensionType other) {
        return other instanceof OddNumber number && number.declared.equals(declared);
    }

    @Override
    public String serialize() {
        return declared.toString();
    }

    @Override
    public ArrowType deserialize(ArrowType storage, String serialized) {
        throw new UnsupportedOperationException("no file names this type");
    }

    @Override
    public FieldVector getNewVector(String name, FieldType type, BufferAllocator allocator) {
        return new Values(new Field(name, type, null), allocator);
    }

    private final class Values extends ExtensionTypeVector<FixedSizeBinaryVector> {
        private final Field field;

        Values(Field field, BufferAllocator allocator) {
            super(field, allocator, new FixedSizeBinaryVector(field.getName(), allocator, bytes));
            this.field = field;
        }

        @Override
        public Field getField() {
            return field;
        }

        @Override
        public Object getObject(int index) {
            byte[] lowFirst = getUnderlyingVector().get(index);
            byte[] highFirst = new byte[bytes];
            for (int k = 0; k < bytes; k++) {
                highFirst[k] = lowFirst[bytes - 1 - k];
            }
            return switch (declared) {
                case Decimal decimal -> new BigDecimal(new BigInteger(highFirst), decimal.getScale());
                case Int integer when !integer.getIsSigned() -> new BigInteger(1, highFirst);
                default -> new BigInteger(highFirst);
            };
        }

        @Override
        public int hashCode(int index) {
            return hashCode(index, null);
        }

        @Override
        public int hashCode(int index, @Nullable ArrowBufHasher hasher) {
            return getUnderlyingVector().hashCode(index, hasher);
        }
    }
}
