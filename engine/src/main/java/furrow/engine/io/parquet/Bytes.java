package furrow.engine.io.parquet;

import furrow.engine.io.Malformed;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A stretch of a buffer off the heap. The buffer goes on for {@link #PADDING} more, so a word can be read anywhere. */
record Bytes(MemorySegment segment, long from, long to) {
    static final int PADDING = 32;
    static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    static Malformed endsTooSoon() {
        return new Malformed("it is damaged: a page ends before its values do");
    }

    long length() {
        return to - from;
    }

    Bytes first(long count) {
        if (count < 0 || count > length()) {
            throw endsTooSoon();
        }
        return new Bytes(segment, from, from + count);
    }

    Bytes after(long count) {
        return new Bytes(segment, first(count).to, to);
    }

    /** The bytes whose number stands in the first four. */
    Bytes counted() {
        return after(Integer.BYTES).first(segment.get(INT, from));
    }

    ByteBuffer buffer() {
        return segment.asSlice(from, length()).asByteBuffer();
    }

    byte[] toArray() {
        return segment.asSlice(from, length()).toArray(ValueLayout.JAVA_BYTE);
    }
}
