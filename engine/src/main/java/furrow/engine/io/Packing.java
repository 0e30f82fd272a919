package furrow.engine.io;

import com.github.luben.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** The ways in which a file can be compressed, or hold other files. */
public enum Packing {
    GZIP,
    ZSTD,
    BZIP2,
    XZ,
    LZ4,
    ZIP,
    TAR;

    private static final int TAR_MARK_AT = 257;
    private static final int LONGEST_ZSTD_WINDOW_BITS = 31;

    /** By a file's first bytes, a character each; null if it is not packed. */
    static @Nullable Packing of(String head) {
        for (Packing packing : values()) {
            if (packing.starts(head)) {
                return packing;
            }
        }
        return null;
    }

    /** The first bytes that a file holds, once it is no longer compressed. An archive gives none. */
    public static byte[] startOf(Path file, int bytes) throws IOException {
        try (BufferedInputStream raw = new BufferedInputStream(Files.newInputStream(file))) {
            return startOf(raw, bytes);
        }
    }

    private static byte[] startOf(BufferedInputStream in, int bytes) throws IOException {
        in.mark(2 * TAR_MARK_AT);
        Packing packing = of(new String(in.readNBytes(2 * TAR_MARK_AT), StandardCharsets.ISO_8859_1));
        in.reset();
        if (packing == null || packing.isArchive()) {
            return in.readNBytes(packing == null ? bytes : 0);
        }
        try (BufferedInputStream inner = new BufferedInputStream(packing.open(in))) {
            return startOf(inner, bytes);
        }
    }

    private boolean starts(String head) {
        return switch (this) {
            case GZIP -> head.startsWith("\037\213");
            // Parallel compressors begin with a frame that is to be skipped.
            case ZSTD -> head.startsWith("(\265/\375") || head.startsWith("P*M\030");
            case BZIP2 -> head.startsWith("BZh") && (head.startsWith("1AY&SY", 4) || head.startsWith("\027rE8P", 4));
            case XZ -> head.startsWith("\3757zXZ\0");
            case LZ4 -> head.startsWith("\004\"M\030");
            case ZIP -> head.startsWith("PK\003\004") || head.startsWith("PK\005\006");
            case TAR -> head.startsWith("ustar\0", TAR_MARK_AT) || head.startsWith("ustar  \0", TAR_MARK_AT);
        };
    }

    boolean isArchive() {
        return this == ZIP || this == TAR;
    }

    /** What a compressed file holds, to its last member. */
    InputStream open(BufferedInputStream packed) throws IOException {
        return switch (this) {
            case GZIP -> new GzipMembers(packed);
            case ZSTD -> new ZstdInputStream(packed).setLongMax(LONGEST_ZSTD_WINDOW_BITS);
            case BZIP2 -> new BZip2CompressorInputStream(packed, true);
            case XZ -> Xz.open(packed);
            case LZ4 -> new FramedLZ4CompressorInputStream(packed, true);
            case ZIP, TAR -> throw new IllegalStateException(this + " is an archive");
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    /**
     * Apart, so that the library is loaded only for an xz file. Its jar is sealed, and Java cannot start from a start-up cache
     * that holds a class of a sealed jar which has since been moved.
     */
    private static final class Xz {
        static InputStream open(InputStream packed) throws IOException {
            return XZCompressorInputStream.builder()
                    .setInputStream(packed)
                    .setDecompressConcatenated(true)
                    .get();
        }
    }

    /** A tar that writes to a pipe fills its last block with zeros, which the library would take for damage. */
    private static final class GzipMembers extends InputStream {
        private final BufferedInputStream packed;
        private InputStream in;

        GzipMembers(BufferedInputStream packed) throws IOException {
            in = new GzipCompressorInputStream(packed);
            this.packed = packed;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int from, int length) throws IOException {
            int count = in.read(bytes, from, length);
            for (; count < 0 && hasMember(); count = in.read(bytes, from, length)) {
                in = new GzipCompressorInputStream(packed);
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }

        private boolean hasMember() throws IOException {
            int next;
            do {
                packed.mark(1);
                next = packed.read();
            } while (next == 0);
            packed.reset();
            return next > 0;
        }
    }
}
