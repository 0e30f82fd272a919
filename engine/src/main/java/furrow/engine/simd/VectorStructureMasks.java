package furrow.engine.simd;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

/** {@link StructureMasks} with the processor's widest vectors. */
final class VectorStructureMasks extends StructureMasks {
    private static final VectorSpecies<Byte> SPECIES =
            ByteVector.SPECIES_PREFERRED.length() > 64 ? ByteVector.SPECIES_512 : ByteVector.SPECIES_PREFERRED;

    private VectorStructureMasks(byte separator, byte quote) {
        super(separator, quote);
    }

    /** Typed as the superclass, so that verifying the caller does not load this class. */
    static StructureMasks create(byte separator, byte quote) {
        return new VectorStructureMasks(separator, quote);
    }

    @Override
    boolean findSome(byte[] text, int firstWord, int endWord, long[] separators, long[] events) {
        long beyondAscii = 0;
        for (int word = firstWord; word < endWord; word++) {
            long separatorBits = 0;
            long eventBits = 0;
            for (int at = 0; at < 64; at += SPECIES.length()) {
                ByteVector bytes = ByteVector.fromArray(SPECIES, text, 64 * word + at);
                long lineEnds =
                        bytes.eq((byte) '\n').toLong() | bytes.eq((byte) '\r').toLong();
                separatorBits |= bytes.eq(separator).toLong() << at;
                eventBits |= (lineEnds | bytes.eq(quote).toLong()) << at;
                beyondAscii |= bytes.lt((byte) 0).toLong();
            }
            separators[word] = separatorBits;
            events[word] = eventBits;
        }
        return beyondAscii == 0;
    }
}
