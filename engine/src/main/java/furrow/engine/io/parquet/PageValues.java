package furrow.engine.io.parquet;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.hardwood.internal.encoding.DeltaBinaryPackedDecoder;
import dev.hardwood.internal.encoding.DeltaByteArrayDecoder;
import dev.hardwood.internal.encoding.DeltaLengthByteArrayDecoder;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.PhysicalType;
import furrow.engine.column.Batch;
import furrow.engine.column.TextBuffer;
import furrow.engine.io.Malformed;
import furrow.engine.io.typed.JavaValues;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.OptionalLong;

/** Reads the present values of a flat column's pages, in every encoding but codes into a dictionary. */
final class PageValues {
    private final ParquetField field;
    private final Scratch joined;
    private final int[] ints = new int[Batch.ROWS];

    /** Gives the next values of a page as Furrow has them, at most a batch. */
    interface Numbers {
        void next(long[] out, int count);
    }

    /** Appends the bytes of a page's next value. */
    interface ByteArrays {
        void next(TextBuffer out);
    }

    PageValues(ParquetField field, Job job) {
        this.field = field;
        joined = new Scratch(job);
    }

    Numbers numbers(Pages.Content page) {
        if (field.hasBytes()) {
            return decimals(byteArrays(page));
        }
        if (field.physical() == PhysicalType.BOOLEAN) {
            return switch (page.encoding()) {
                case PLAIN -> Hybrid.ofBits(page.values())::next;
                case RLE -> new Hybrid(page.values().counted(), 1)::next;
                default -> throw unknown(page.encoding());
            };
        }
        if (page.encoding() == Encoding.DELTA_BINARY_PACKED && !field.type().isDouble()) {
            byte[] bytes = page.values().toArray();
            DeltaBinaryPackedDecoder deltas = new DeltaBinaryPackedDecoder(bytes, 0, bytes.length);
            return (out, count) -> {
                if (field.physical() == PhysicalType.INT64) {
                    for (int i = 0; i < count; i++) {
                        out[i] = deltas.readLong();
                    }
                } else {
                    for (int i = 0; i < count; i++) {
                        ints[i] = deltas.readInt();
                    }
                    widen(out, count);
                }
            };
        }
        Plain plain = plain(page);
        return (out, count) -> {
            long at = plain.advance((long) count * field.width());
            if (field.width() == Long.BYTES) {
                MemorySegment.copy(plain.bytes, Bytes.LONG, at, out, 0, count);
            } else {
                MemorySegment.copy(plain.bytes, Bytes.INT, at, ints, 0, count);
                widen(out, count);
            }
        };
    }

    ByteArrays byteArrays(Pages.Content page) {
        if (page.encoding() == Encoding.DELTA_LENGTH_BYTE_ARRAY) {
            byte[] bytes = page.values().toArray();
            DeltaLengthByteArrayDecoder decoder = new DeltaLengthByteArrayDecoder(bytes, 0, bytes.length);
            decoder.initialize(page.present().count());
            return out -> {
                ByteBuffer value = decoder.readValue();
                int from = value.arrayOffset() + value.position();
                out.append(value.array(), from, from + value.remaining());
            };
        }
        if (page.encoding() == Encoding.DELTA_BYTE_ARRAY) {
            byte[] bytes = page.values().toArray();
            DeltaByteArrayDecoder decoder = new DeltaByteArrayDecoder(bytes, 0, bytes.length);
            decoder.initialize(page.present().count());
            return out -> {
                byte[] value = decoder.readValue();
                out.append(value, 0, value.length);
            };
        }
        Plain plain = plain(page);
        if (field.physical() == PhysicalType.BYTE_ARRAY) {
            return plain::nextCounted;
        }
        return out -> {
            long at = plain.advance(field.width());
            out.append(plain.bytes, at, at + field.width());
        };
    }

    /** A number whose bytes start with the highest; empty if it does not fit. */
    static OptionalLong decimal(byte[] bytes, int from, int to) {
        long value = from < to ? bytes[from] : 0;
        boolean fits = from < to;
        for (int at = from + 1; at < to; at++) {
            fits &= value << 8 >> 8 == value;
            value = value << 8 | (bytes[at] & 0xFF);
        }
        return fits ? OptionalLong.of(value) : OptionalLong.empty();
    }

    private static Numbers decimals(ByteArrays values) {
        TextBuffer one = new TextBuffer();
        return (out, count) -> {
            for (int i = 0; i < count; i++) {
                one.clear();
                values.next(one);
                one.endEntry();
                out[i] = decimal(one.bytes(), 0, one.end(0))
                        .orElseThrow(() -> new Malformed("it is damaged: a decimal has more digits than it declares"));
            }
        };
    }

    private void widen(long[] out, int count) {
        int[] from = ints;
        if (field.physical() == PhysicalType.FLOAT) {
            for (int i = 0; i < count; i++) {
                out[i] = doubleToRawLongBits(JavaValues.widen(Float.intBitsToFloat(from[i])));
            }
            return;
        }
        long mask = field.isUnsigned() && ParquetTypes.plainType(field.leaf()) == null ? 0xFFFF_FFFFL : -1;
        for (int i = 0; i < count; i++) {
            out[i] = from[i] & mask;
        }
    }

    private Plain plain(Pages.Content page) {
        Bytes values = page.values();
        if (page.encoding() == Encoding.PLAIN) {
            return new Plain(values);
        }
        if (page.encoding() != Encoding.BYTE_STREAM_SPLIT || field.width() == 0) {
            throw unknown(page.encoding());
        }
        int width = field.width();
        long count = page.present().count();
        Bytes whole = joined.take(values.first(count * width).length());
        for (int stream = 0; stream < width; stream++) {
            for (long i = 0; i < count; i++) {
                byte part = values.segment().get(JAVA_BYTE, values.from() + stream * count + i);
                whole.segment().set(JAVA_BYTE, i * width + stream, part);
            }
        }
        return new Plain(whole);
    }

    private Malformed unknown(Encoding encoding) {
        return new Malformed("`" + field.name() + "` has a page in the encoding " + encoding
                + ", which is damaged or new. Write the file with plain or dictionary pages.");
    }

    /** Values that lie one after the other. */
    private static final class Plain {
        final MemorySegment bytes;
        private final long end;
        private long at;

        Plain(Bytes values) {
            bytes = values.segment();
            at = values.from();
            end = values.to();
        }

        /** Passes so many bytes, and returns where they start. */
        long advance(long count) {
            if (count > end - at) {
                throw Bytes.endsTooSoon();
            }
            at += count;
            return at - count;
        }

        void nextCounted(TextBuffer out) {
            long start = advance(Integer.BYTES + Integer.toUnsignedLong(bytes.get(Bytes.INT, at)));
            out.append(bytes, start + Integer.BYTES, at);
        }
    }
}
