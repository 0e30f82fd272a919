package furrow.engine.io.parquet;

import dev.hardwood.InputFile;
import furrow.engine.cache.Binary;
import furrow.engine.io.SourceFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** The library would map the file, and a user's file may be cut short under a mapping. */
record ChannelFile(Path file, long length, Ranges ranges) implements InputFile {
    interface Ranges {
        byte[] read(long position, int count) throws IOException;
    }

    ChannelFile(SourceFile source) {
        this(source.path(), source.size(), source::read);
    }

    ChannelFile(FileChannel channel, Path file) throws IOException {
        this(file, channel.size(), (position, count) -> Binary.read(channel, position, count));
    }

    @Override
    public ByteBuffer readRange(long position, int count) throws IOException {
        if (position < 0 || count < 0 || position + count > length) {
            throw new IOException("it points past its own end");
        }
        return ByteBuffer.wrap(ranges.read(position, count));
    }

    @Override
    public String name() {
        return String.valueOf(file.getFileName());
    }

    @Override
    public void open() {}

    @Override
    public void close() {}
}
