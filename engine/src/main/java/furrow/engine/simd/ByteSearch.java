package furrow.engine.simd;

import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

/** Finds bytes among bytes, by testing a whole vector of positions for the first and the last byte at once. */
public final class ByteSearch {
    private static final VectorSpecies<Byte> SPECIES =
            ByteVector.SPECIES_PREFERRED.length() <= 64 ? ByteVector.SPECIES_PREFERRED : ByteVector.SPECIES_512;

    private ByteSearch() {}

    /** Where a needle that is not empty first lies wholly in a range, or -1. 64 bytes must follow the range. */
    public static int indexOf(byte[] bytes, int from, int to, byte[] needle) {
        int last = to - needle.length;
        for (int block = from; block <= last; block += SPECIES.length()) {
            for (long bits = candidates(bytes, block, needle); bits != 0; bits &= bits - 1) {
                int at = block + Long.numberOfTrailingZeros(bits);
                if (at <= last && Arrays.equals(bytes, at, at + needle.length, needle, 0, needle.length)) {
                    return at;
                }
            }
        }
        return -1;
    }

    private static long candidates(byte[] bytes, int at, byte[] needle) {
        int last = needle.length - 1;
        long starts = ByteVector.fromArray(SPECIES, bytes, at).eq(needle[0]).toLong();
        return starts
                & ByteVector.fromArray(SPECIES, bytes, at + last)
                        .eq(needle[last])
                        .toLong();
    }
}
