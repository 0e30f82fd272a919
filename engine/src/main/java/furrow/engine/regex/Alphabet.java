package furrow.engine.regex;

import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Up to 256 symbols that stand for all characters, as far as one pattern can tell them apart. ASCII stands for itself.
 * Another character takes the symbol of one that is in just the same of the pattern's classes. RE2/J decides what is in
 * a class, so no engine can disagree with it on that.
 */
final class Alphabet {
    static final int SIZE = 256;
    static final int NONE = 253;
    static final int BEGIN = 254;
    static final int END = 255;

    /** Kinds of character that a pattern may tell apart without naming one. */
    private static final String SAMPLES = "éÉ中€٣\u00A0";

    private final List<Pattern> classes;
    private final List<BitSet> classesOfSymbol = new ArrayList<>();

    /** The symbols found so far, in pages of characters. Threads may race to write the same one. */
    private final AtomicReferenceArray<byte[]> known = new AtomicReferenceArray<>(Character.MAX_CODE_POINT / SIZE + 1);

    /** For a pattern with these classes of single characters. */
    Alphabet(String source, List<Pattern> classes) {
        this.classes = classes;
        IntStream.range(0, 0x80).mapToObj(this::classesOf).forEach(classesOfSymbol::add);
        (SAMPLES + source)
                .codePoints()
                .distinct()
                .mapToObj(this::classesOf)
                .distinct()
                .filter(own -> !classesOfSymbol.subList(0, 0x80).contains(own))
                .limit(NONE - 0x80)
                .toList()
                .forEach(classesOfSymbol::add);
    }

    /** The symbols in one of the classes, as Java and Lucene both write that. One that never occurs keeps it from being empty. */
    String spell(int index) {
        return IntStream.concat(
                        IntStream.range(0, classesOfSymbol.size())
                                .filter(symbol -> classesOfSymbol.get(symbol).get(index)),
                        IntStream.of(NONE))
                .mapToObj(symbol -> (Character.isLetterOrDigit(symbol) ? "" : "\\") + (char) symbol)
                .collect(Collectors.joining("", "[", "]"));
    }

    /** The symbol of a character, or {@link #NONE}. */
    int symbolOf(int character) {
        if (character < 0x80) {
            return character;
        }
        byte[] page = known.get(character / SIZE);
        if (page == null) {
            page = new byte[SIZE];
            known.set(character / SIZE, page);
        }
        if (page[character % SIZE] == 0) {
            int symbol = classesOfSymbol.indexOf(classesOf(character));
            page[character % SIZE] = (byte) (1 + (symbol < 0 ? NONE : symbol));
        }
        return (page[character % SIZE] & 0xFF) - 1;
    }

    private BitSet classesOf(int character) {
        BitSet own = new BitSet();
        for (int index = 0; index < classes.size(); index++) {
            own.set(index, classes.get(index).matches(Character.toString(character)));
        }
        return own;
    }
}
