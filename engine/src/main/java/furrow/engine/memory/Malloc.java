package furrow.engine.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import furrow.engine.error.FurrowException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * The C allocator. Unlike an arena it does not clear memory on one thread, and freeing does not stop every other
 * thread.
 */
@SuppressWarnings("restricted")
final class Malloc {
    private static final long HUGE_PAGE = 2 << 20;
    private static final int MADV_HUGEPAGE = 14;
    private static final MethodHandle MALLOC = link("malloc", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG));
    private static final MethodHandle FREE = link("free", FunctionDescriptor.ofVoid(JAVA_LONG));
    private static final boolean LINUX = "Linux".equals(System.getProperty("os.name"));

    private Malloc() {}

    /** Linked on the first large allocation, which a small query never makes. */
    private static final class Advice {
        static final MethodHandle MADVISE = link("madvise", FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_INT));
    }

    static MemorySegment allocate(long bytes) {
        long address;
        try {
            address = (long) MALLOC.invokeExact(Math.max(bytes, 1));
            if (LINUX && address != 0 && bytes >= 2 * HUGE_PAGE) {
                // Huge pages spare most page faults, and most address translations of a random gather.
                long start = (address + HUGE_PAGE - 1) & -HUGE_PAGE;
                Advice.MADVISE.invokeExact(start, (address + bytes - start) & -HUGE_PAGE, MADV_HUGEPAGE);
            }
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
        if (address == 0) {
            throw FurrowException.limit("the system has no room for " + (bytes >> 20) + " MB more. Lower --memory.");
        }
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }

    static void free(MemorySegment segment) {
        try {
            FREE.invokeExact(segment.address());
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private static MethodHandle link(String name, FunctionDescriptor descriptor) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), descriptor);
    }
}
