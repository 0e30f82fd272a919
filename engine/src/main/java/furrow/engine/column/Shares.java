package furrow.engine.column;

import java.util.Arrays;

/** Orders the rows of a batch by the piece that each belongs to, so that every piece is visited once. */
public final class Shares {
    private static final int DIGIT_BITS = 8;

    /** The piece of each row, which the caller fills in. */
    public final int[] pieces;

    private final int[] counts = new int[(1 << DIGIT_BITS) + 1];
    private int[] order;
    private int[] other;
    private int size;

    Shares(int capacity) {
        pieces = new int[capacity];
        order = new int[capacity];
        other = new int[capacity];
    }

    /** Orders so many rows. Returns whether they were in order already. */
    public boolean arrange(int rows) {
        size = rows;
        int falls = 0;
        for (int i = 0; i < rows; i++) {
            order[i] = i;
        }
        for (int i = 1; i < rows; i++) {
            falls |= pieces[i] - pieces[i - 1];
        }
        int differing = 0;
        for (int i = 1; falls < 0 && i < rows; i++) {
            differing |= pieces[i] ^ pieces[0];
        }
        for (int shift = 0; (long) differing >> shift != 0; shift += DIGIT_BITS) {
            sortByDigit(shift);
        }
        return falls >= 0;
    }

    /** The rows, piece after piece. */
    public int[] order() {
        return order;
    }

    /** The piece at a place in the order. */
    public int pieceAt(int place) {
        return pieces[order[place]];
    }

    /** Where the share ends that starts at a place in the order. */
    public int end(int place) {
        int piece = pieceAt(place);
        int end = place + 1;
        while (end < size && pieces[order[end]] == piece) {
            end++;
        }
        return end;
    }

    private void sortByDigit(int shift) {
        int mask = (1 << DIGIT_BITS) - 1;
        Arrays.fill(counts, 0);
        for (int i = 0; i < size; i++) {
            counts[(pieces[i] >>> shift & mask) + 1]++;
        }
        for (int digit = 1; digit < counts.length; digit++) {
            counts[digit] += counts[digit - 1];
        }
        int[] sorted = other;
        for (int i = 0; i < size; i++) {
            sorted[counts[pieces[order[i]] >>> shift & mask]++] = order[i];
        }
        other = order;
        order = sorted;
    }
}
