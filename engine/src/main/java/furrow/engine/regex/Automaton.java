package furrow.engine.regex;

import furrow.engine.column.TextBuffer;
import java.util.Optional;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.Operations;
import org.apache.lucene.util.automaton.RegExp;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;

/** Matches symbols with one table lookup each, many times faster than RE2/J. Lucene builds the table. */
final class Automaton {
    private static final int ASCII = 0x7F;
    private static final int MOST_STATES = 2048;

    /** A state is the index at which its row of the table starts. */
    private static final int DEAD = 0;

    private static final int INITIAL = Alphabet.SIZE;

    /** The column that says whether a state accepts. {@link Symbols} loads no text with its symbol. */
    private static final int ACCEPTS = Alphabet.NONE;

    private final int[] next;

    private Automaton(CharacterRunAutomaton source) {
        next = new int[Alphabet.SIZE * (source.getSize() + 1)];
        for (int state = 0; state < source.getSize(); state++) {
            int row = Alphabet.SIZE * (state + 1);
            for (int symbol = 0; symbol < Alphabet.SIZE; symbol++) {
                next[row + symbol] = Alphabet.SIZE * (source.step(state, symbol) + 1);
            }
            next[row + ACCEPTS] = source.isAccept(state) ? 1 : 0;
        }
    }

    /** Empty if the pattern needs too large a table. */
    static Optional<Automaton> of(String lucene) {
        try {
            var deterministic = Operations.determinize(new RegExp(lucene, RegExp.NONE).toAutomaton(), MOST_STATES);
            return deterministic.getNumStates() > MOST_STATES
                    ? Optional.empty()
                    : Optional.of(new Automaton(new CharacterRunAutomaton(deterministic)));
        } catch (TooComplexToDeterminizeException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    boolean accepts(Symbols symbols) {
        return finish(
                        next[INITIAL + Alphabet.BEGIN],
                        symbols.bytes(),
                        symbols.origin(),
                        symbols.origin() + symbols.length(),
                        0xFF)
                != 0;
    }

    /** Writes 1 or 0 for each text, which is right if it is ASCII. Each lookup waits for the one before, so four texts go abreast. */
    void acceptsEach(TextBuffer texts, long[] accepted) {
        int row = 0;
        for (; row + 4 <= texts.size(); row += 4) {
            acceptsFour(texts, row, accepted);
        }
        for (; row < texts.size(); row++) {
            accepted[row] =
                    finish(next[INITIAL + Alphabet.BEGIN], texts.bytes(), texts.start(row), texts.end(row), ASCII);
        }
    }

    private void acceptsFour(TextBuffer texts, int row, long[] accepted) {
        byte[] ascii = texts.bytes();
        int[] table = next;
        int first = texts.start(row);
        int second = texts.start(row + 1);
        int third = texts.start(row + 2);
        int fourth = texts.start(row + 3);
        int end = texts.end(row + 3);
        int shortest = Math.min(Math.min(second - first, third - second), Math.min(fourth - third, end - fourth));
        int a = table[INITIAL + Alphabet.BEGIN];
        int b = a;
        int c = a;
        int d = a;
        int done = 0;
        for (; done < shortest && (a | b | c | d) != DEAD; done++) {
            a = table[a + (ascii[first + done] & ASCII)];
            b = table[b + (ascii[second + done] & ASCII)];
            c = table[c + (ascii[third + done] & ASCII)];
            d = table[d + (ascii[fourth + done] & ASCII)];
        }
        accepted[row] = finish(a, ascii, first + done, second, ASCII);
        accepted[row + 1] = finish(b, ascii, second + done, third, ASCII);
        accepted[row + 2] = finish(c, ascii, third + done, fourth, ASCII);
        accepted[row + 3] = finish(d, ascii, fourth + done, end, ASCII);
    }

    private int finish(int start, byte[] symbols, int from, int to, int mask) {
        int[] table = next;
        int state = start;
        for (int at = from; at < to && state != DEAD; at++) {
            state = table[state + (symbols[at] & mask)];
        }
        return table[table[state + Alphabet.END] + ACCEPTS];
    }

    /** Finds the longest match at the first place that has one. It knows no group but the whole. */
    Attempt newAttempt() {
        return new Attempt() {
            private int start;
            private int end;

            @Override
            public boolean find(Symbols symbols, int from) {
                for (start = from; start <= symbols.length(); start++) {
                    start = firstPossible(symbols, start);
                    end = longestFrom(symbols, start);
                    if (end >= 0) {
                        return true;
                    }
                }
                return false;
            }

            @Override
            public int start(int group) {
                return start;
            }

            @Override
            public int end(int group) {
                return end;
            }
        };
    }

    /** Skips the symbols with which no match starts. */
    private int firstPossible(Symbols symbols, int from) {
        if (from == 0 || next[INITIAL + ACCEPTS] != 0) {
            return from;
        }
        byte[] bytes = symbols.bytes();
        int at = symbols.origin() + from;
        int end = symbols.origin() + symbols.length();
        while (at < end && next[INITIAL + (bytes[at] & 0xFF)] == DEAD) {
            at++;
        }
        return at - symbols.origin();
    }

    /** Where the longest match from a symbol ends, or -1. */
    private int longestFrom(Symbols symbols, int from) {
        byte[] bytes = symbols.bytes();
        int origin = symbols.origin();
        int state = from == 0 ? next[INITIAL + Alphabet.BEGIN] : INITIAL;
        int end = -1;
        int at = from;
        for (; at < symbols.length() && state != DEAD; at++) {
            end = next[state + ACCEPTS] != 0 ? at : end;
            state = next[state + (bytes[origin + at] & 0xFF)];
        }
        symbols.spend(at - from);
        return (next[state + ACCEPTS] | next[next[state + Alphabet.END] + ACCEPTS]) != 0 ? at : end;
    }
}
