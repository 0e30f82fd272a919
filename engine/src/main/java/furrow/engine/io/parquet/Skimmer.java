package furrow.engine.io.parquet;

import java.util.Objects;

/**
 * Moves through Thrift's compact form without making anything of it, ten times as fast as the library does. On damage
 * it throws some {@link RuntimeException}.
 */
final class Skimmer {
    private static final int STOP = 0;
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int SHORT = 4;
    private static final int INT = 5;
    private static final int LONG = 6;
    private static final int DOUBLE = 7;
    private static final int BINARY = 8;
    private static final int LIST = 9;
    private static final int SET = 10;
    private static final int STRUCT = 12;

    private final byte[] bytes;
    private int at;

    Skimmer(byte[] bytes, int at) {
        this.bytes = bytes;
        this.at = at;
    }

    int position() {
        return at;
    }

    /**
     * Moves to the value of a field of the struct that it is in, and tells whether there is one. If not, it is past the struct.
     *
     * @param last the field that was last passed, or 0
     */
    boolean find(int id, int last) {
        for (int field = last, header; (header = bytes[at++] & 0xFF) != STOP; ) {
            field = header >>> 4 == 0 ? (int) number() : field + (header >>> 4);
            if (field == id) {
                return true;
            }
            skip(header & 0xF);
        }
        return false;
    }

    void skipRestOfStruct() {
        for (int header; (header = bytes[at++] & 0xFF) != STOP; ) {
            if (header >>> 4 == 0) {
                unsigned();
            }
            skip(header & 0xF);
        }
    }

    /** Moves to the first element of a list, and gives their number. */
    int enterList() {
        int few = (bytes[at++] & 0xFF) >>> 4;
        return few < 0xF ? few : length();
    }

    long number() {
        long zigzag = unsigned();
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    private void skip(int type) {
        switch (type) {
            case TRUE, FALSE -> {}
            case BYTE -> at++;
            case SHORT, INT, LONG -> unsigned();
            case DOUBLE -> at += Double.BYTES;
            case BINARY -> {
                int length = length();
                at += length;
            }
            case LIST, SET -> {
                int element = Math.max(BYTE, bytes[at] & 0xF);
                for (int left = enterList(); left > 0; left--) {
                    skip(element);
                }
            }
            case STRUCT -> skipRestOfStruct();
            default -> throw new IllegalArgumentException("a footer has no values of the type " + type);
        }
    }

    private int length() {
        long length = unsigned();
        return (int) Objects.checkIndex(length, bytes.length - at + 1L);
    }

    private long unsigned() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[at++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
