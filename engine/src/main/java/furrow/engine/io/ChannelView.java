package furrow.engine.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** A file for a library to read, with a position of its own. Closing it leaves the file open. */
public final class ChannelView implements SeekableByteChannel {
    private final FileChannel file;
    private final long end;
    private long position;

    public ChannelView(FileChannel file) {
        this(file, 0, Long.MAX_VALUE);
    }

    /** A view whose reads start and stop at these positions. */
    public ChannelView(FileChannel file, long start, long end) {
        this.file = file;
        this.position = start;
        this.end = end;
    }

    public InputStream stream() {
        return Channels.newInputStream(this);
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        if (position >= end) {
            return -1;
        }
        int count = file.read(
                target.slice(target.position(), (int) Math.min(target.remaining(), end - position)), position);
        target.position(target.position() + Math.max(0, count));
        position += Math.max(0, count);
        return count;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public ChannelView position(long newPosition) {
        position = newPosition;
        return this;
    }

    @Override
    public long size() throws IOException {
        return file.size();
    }

    @Override
    public int write(ByteBuffer source) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return file.isOpen();
    }

    @Override
    public void close() {}
}
