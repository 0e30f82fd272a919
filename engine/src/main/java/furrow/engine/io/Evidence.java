package furrow.engine.io;

import furrow.engine.cache.Binary;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * What the guesses about delimited text or a sheet rest on, so that several files can be settled together.
 *
 * @param separator a character, {@link ImportOptions#NONE}, {@link #SHEET} or {@link #LINES}
 * @param firstRow its cells, be they names or values; one for each column
 * @param readings for each column, the ways in which all its cells can be read
 */
public record Evidence(int separator, boolean header, List<String> firstRow, List<Integer> readings) {
    /** The separator of a sheet. */
    public static final int SHEET = -1;

    /** The separator of text that is cut in any other way than at one byte. */
    public static final int LINES = -2;

    /** That of a format which leaves nothing to guess. */
    public static final Evidence NONE = new Evidence(ImportOptions.NONE, true, List.of(), List.of());

    boolean isEmpty() {
        return firstRow.isEmpty();
    }

    void write(DataOutputStream out) throws IOException {
        out.writeInt(separator);
        out.writeBoolean(header);
        out.writeInt(firstRow.size());
        for (String cell : firstRow) {
            Binary.writeText(out, cell);
        }
        out.writeInt(readings.size());
        for (int column : readings) {
            out.writeInt(column);
        }
    }

    static Evidence read(ByteBuffer in) {
        int separator = in.getInt();
        boolean header = in.get() != 0;
        List<String> firstRow = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            firstRow.add(Binary.readText(in));
        }
        List<Integer> readings = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            readings.add(in.getInt());
        }
        return new Evidence(separator, header, firstRow, readings);
    }
}
