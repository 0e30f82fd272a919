package furrow.engine.memory;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import furrow.engine.error.FurrowException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/**
 * The C allocator. Unlike an arena it does not clear memory on one thread, and freeing does not stop every other
 * thread.
 */
@SuppressWarnings("restricted")
final class Malloc {
    private static final long HUGE_PAGE = 2 << 20;
    private static final int MADV_HUGEPAGE = 14;
    private static final boolean LINUX = "Linux".equals(System.getProperty("os.name"));

    /**
     * Java takes tens of milliseconds to link each new signature, so all three functions get this one. Its words travel in
     * registers on every 64-bit system, where a function ignores those that it lacks.
     */
    private static final MethodHandle CALL =
            Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private static final SymbolLookup LIBRARY = Linker.nativeLinker().defaultLookup();
    private static final MemorySegment MALLOC = LIBRARY.findOrThrow("malloc");
    private static final MemorySegment FREE = LIBRARY.findOrThrow("free");
    private static final MemorySegment MADVISE = LINUX ? LIBRARY.findOrThrow("madvise") : MemorySegment.NULL;

    private Malloc() {}

    static MemorySegment allocate(long bytes) {
        long address = call(MALLOC, Math.max(bytes, 1), 0, 0);
        if (address == 0) {
            throw FurrowException.limit("the system has no room for " + (bytes >> 20) + " MB more. Lower --memory.");
        }
        if (LINUX && bytes >= 2 * HUGE_PAGE) {
            // Huge pages spare most page faults, and most address translations of a random gather.
            long start = (address + HUGE_PAGE - 1) & -HUGE_PAGE;
            call(MADVISE, start, (address + bytes - start) & -HUGE_PAGE, MADV_HUGEPAGE);
        }
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }

    static void free(MemorySegment segment) {
        call(FREE, segment.address(), 0, 0);
    }

    private static long call(MemorySegment function, long first, long second, long third) {
        try {
            return (long) CALL.invokeExact(function, first, second, third);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
