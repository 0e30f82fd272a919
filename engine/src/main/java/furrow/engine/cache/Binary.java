package furrow.engine.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataOutput;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32C;

/** Whole reads and writes at a position of a file, and texts of any length in a manifest. */
public final class Binary {
    /** A channel copies heap bytes through a native buffer of their size. This one fits the processor's cache. */
    private static final int MOST_A_CALL = 1 << 18;

    private Binary() {}

    public static void read(FileChannel file, long position, byte[] bytes, int from, int count) throws IOException {
        for (int done = 0; done < count; ) {
            ByteBuffer part = ByteBuffer.wrap(bytes, from + done, Math.min(MOST_A_CALL, count - done));
            int read = file.read(part, position + done);
            if (read < 0) {
                throw new EOFException("it was cut short while it was being read");
            }
            done += read;
        }
    }

    public static byte[] read(FileChannel file, long position, int count) throws IOException {
        byte[] bytes = new byte[count];
        read(file, position, bytes, 0, count);
        return bytes;
    }

    public static void write(FileChannel file, long position, byte[] bytes, int count) throws IOException {
        for (int done = 0; done < count; ) {
            done += file.write(ByteBuffer.wrap(bytes, done, Math.min(MOST_A_CALL, count - done)), position + done);
        }
    }

    public static int checksum(byte[] bytes, int count) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, count);
        return (int) checksum.getValue();
    }

    public static void writeText(DataOutput out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    public static String readText(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return new String(bytes, UTF_8);
    }
}
