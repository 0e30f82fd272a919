package furrow.engine.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.util.Collections;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.tar.TarFile;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * The files in a zip or a tar.
 *
 * @param all without folders and links
 */
record Archive(List<Entry> all, Closeable reader) implements Closeable {
    record Entry(String name, long bytes, Formats.Reader<InputStream> content) {}

    static Archive open(Packing packing, FileChannel file) throws IOException {
        if (packing == Packing.ZIP) {
            ZipFile zip = Zips.open(file);
            return new Archive(
                    Collections.list(zip.getEntries()).stream()
                            .filter(entry -> !entry.isDirectory() && !entry.isUnixSymlink())
                            .map(entry -> new Entry(entry.getName(), entry.getSize(), () -> Zips.read(zip, entry)))
                            .toList(),
                    zip);
        }
        TarFile tar = new TarFile(
                new ChannelView(file), TarConstants.DEFAULT_BLKSIZE, TarConstants.DEFAULT_RCDSIZE, "UTF-8", true);
        return new Archive(
                tar.getEntries().stream()
                        .filter(entry -> entry.isFile() && !entry.isLink() && !entry.isSymbolicLink())
                        .map(entry -> new Entry(
                                entry.getName().replaceFirst("^(\\.?/)+", ""),
                                entry.getRealSize(),
                                () -> tar.getInputStream(entry)))
                        .toList(),
                tar);
    }

    /** The files that are named like tables, or if there are none, all but the hidden ones. */
    List<Entry> tables(ImportOptions options) {
        List<Entry> shown =
                all.stream().filter(entry -> !FileSet.isHidden(entry.name)).toList();
        List<Entry> tables = shown.stream()
                .filter(entry -> FileSet.isTable(entry.name) && options.wantsFile(entry.name))
                .toList();
        return tables.isEmpty() ? shown : tables;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
