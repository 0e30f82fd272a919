package furrow.engine.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;

/** Zip files, of which workbooks are one kind, with the checks that their library leaves out. */
public final class Zips {
    private Zips() {}

    public static ZipFile open(FileChannel file) throws IOException {
        return ZipFile.builder().setSeekableByteChannel(new ChannelView(file)).get();
    }

    /** An entry's content, which fails at its end if its checksum is wrong. */
    public static InputStream read(ZipFile zip, ZipArchiveEntry entry) throws IOException {
        if (!zip.canReadEntryData(entry)) {
            throw new Malformed(
                    entry.getGeneralPurposeBit().usesEncryption()
                            ? "it has a password. Unpack it first."
                            : "it is packed by a method that Furrow does not read. Unpack it first.");
        }
        CheckedInputStream checked = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
        return new ProxyInputStream(checked) {
            @Override
            protected void afterRead(int count) throws IOException {
                if (count < 0 && checked.getChecksum().getValue() != entry.getCrc()) {
                    throw new IOException("the checksum of " + entry.getName() + " is wrong");
                }
            }
        };
    }

    static boolean isWorkbook(FileChannel file) throws IOException {
        try (ZipFile zip = open(file)) {
            if (zip.getEntry("mimetype") != null && zip.getEntry("content.xml") != null) {
                throw new Malformed("it is an OpenDocument file, such as .ods. Save it as .xlsx or CSV.");
            }
            return zip.getEntry("[Content_Types].xml") != null;
        }
    }
}
