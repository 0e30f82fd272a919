package furrow.engine.io.parquet;

import dev.hardwood.InputFile;
import furrow.engine.store.Binary;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** The library would map the file, and a user's file may be cut short under a mapping. */
record ChannelFile(FileChannel channel, Path file) implements InputFile {
    @Override
    public ByteBuffer readRange(long position, int length) throws IOException {
        if (position < 0 || length < 0 || position + length > length()) {
            throw new IOException("it points past its own end");
        }
        return ByteBuffer.wrap(Binary.read(channel, position, length));
    }

    @Override
    public long length() throws IOException {
        return channel.size();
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
