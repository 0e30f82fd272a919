package furrow.engine.io;

import furrow.engine.io.xlsx.Addresses;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Zip files, of which workbooks are one kind, with the checks that their library leaves out. */
final class Zips {
    private static final int BUFFER = 1 << 16;

    private Zips() {}

    @FunctionalInterface
    interface Content {
        /** Reads to the end. */
        void read(InputStream in) throws IOException;
    }

    static ZipFile open(FileChannel file) throws IOException {
        return ZipFile.builder().setSeekableByteChannel(new ChannelView(file)).get();
    }

    static void readChecked(ZipFile zip, ZipArchiveEntry entry, Content content) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            content.read(in);
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new IOException("the checksum of " + entry.getName() + " is wrong");
            }
        }
    }

    static boolean isWorkbook(FileChannel file) throws IOException {
        try (ZipFile zip = open(file)) {
            return zip.getEntry("[Content_Types].xml") != null;
        }
    }

    /** Whether a workbook names this application as the one that saved it last. */
    static boolean isMadeBy(FileChannel file, String application) throws IOException {
        try (ZipFile zip = open(file)) {
            ZipArchiveEntry properties = zip.getEntry("docProps/app.xml");
            return properties != null
                    && new String(zip.getInputStream(properties).readNBytes(BUFFER), StandardCharsets.UTF_8)
                            .contains("<Application>" + application + "</Application>");
        }
    }

    /** Refuses a workbook that is damaged, or that would fill the heap. Returns the sheets that lack {@link Addresses}. */
    static Set<String> checkWorkbook(ImportRequest request) throws IOException {
        try (ZipFile zip = open(request.channel())) {
            List<ZipArchiveEntry> parts = Collections.list(zip.getEntries());
            // The reader holds the file, twice while it loads it, and all texts that the sheets share.
            long needed = 2 * request.channel().size()
                    + parts.stream()
                            .filter(part -> part.getName().endsWith("sharedStrings.xml"))
                            .mapToLong(ZipArchiveEntry::getSize)
                            .sum();
            long heap = Runtime.getRuntime().maxMemory();
            if (needed > heap) {
                throw FileErrors.pastLimit(
                        request.file(),
                        "this workbook needs about " + (needed >> 20) + " MB of Java's heap, which has " + (heap >> 20)
                                + " MB. Save the sheet as CSV, or raise -Xmx in FURROW_JAVA_OPTS.");
            }
            byte[] bytes = new byte[BUFFER];
            Set<String> unaddressed = new HashSet<>();
            for (ZipArchiveEntry part : parts) {
                Addresses addresses = new Addresses();
                boolean sheet = part.getName().matches("(?s).*sheet[^/]*\\.xml");
                readChecked(zip, part, in -> {
                    for (int count; (count = in.read(bytes)) >= 0; ) {
                        addresses.see(bytes, sheet ? count : 0);
                        request.job().monitor().checkCancelled();
                    }
                });
                if (addresses.areLacking()) {
                    unaddressed.add(part.getName());
                }
            }
            return unaddressed;
        }
    }

    /** Copies a workbook, with the addresses that some of its sheets lack. */
    static void copyAddressed(ImportRequest request, Set<String> sheets, FileChannel copy) throws IOException {
        // Closing the stream would close the copy, which is then gone.
        ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Channels.newOutputStream(copy), BUFFER));
        try (ZipFile zip = open(request.channel())) {
            out.setLevel(Deflater.BEST_SPEED);
            for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
                request.job().monitor().checkCancelled();
                out.putNextEntry(new ZipEntry(part.getName()));
                try (InputStream in = zip.getInputStream(part)) {
                    if (sheets.contains(part.getName())) {
                        Addresses.complete(in, out);
                    } else {
                        in.transferTo(out);
                    }
                }
            }
        }
        out.finish();
        out.flush();
    }
}
