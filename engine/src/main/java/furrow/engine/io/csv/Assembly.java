package furrow.engine.io.csv;

import furrow.engine.io.Problems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts parsed chunks in the order of the file, and keeps the readings that all their rows leave. */
final class Assembly {
    private final Columns columns;
    private final Problems problems;
    private final Map<Integer, Chunk.Parsed> early = new HashMap<>();
    private final List<Chunk> chunks = new ArrayList<>();
    private final List<Turning> turnings = new ArrayList<>();
    private int[] readings;

    /** A chunk in which some column became text, and the exact readings before it. */
    record Turning(Chunk chunk, int[] before) {}

    /** The chunks so far and their readings, which nobody may change. */
    record State(List<Chunk> chunks, int[] readings) {}

    Assembly(Columns columns, int width, Problems problems) {
        this.columns = columns;
        this.problems = problems;
        readings = columns.extend(new int[0], width);
    }

    synchronized int[] readings() {
        return readings;
    }

    synchronized State state() {
        return new State(new ArrayList<>(chunks), readings);
    }

    synchronized List<Turning> turnings() {
        return turnings;
    }

    synchronized void add(int index, Chunk.Parsed parsed) {
        early.put(index, parsed);
        for (Chunk.Parsed next; (next = early.remove(chunks.size())) != null; ) {
            append(next);
        }
    }

    synchronized void replace(int index, Chunk chunk) {
        chunks.set(index, chunk);
    }

    private void append(Chunk.Parsed parsed) {
        int[] own = parsed.readings();
        int[] shared = columns.extend(readings, own.length);
        boolean turning = false;
        for (int column = 0; column < own.length; column++) {
            int before = shared[column];
            shared[column] = Readings.both(before, own[column]);
            turning |= before != Readings.TEXT && shared[column] == Readings.TEXT;
        }
        if (turning) {
            turnings.add(new Turning(parsed.chunk(), readings));
        }
        readings = shared;
        chunks.add(parsed.chunk());
        problems.addAll(parsed.problems(), parsed.chunk().line());
    }
}
