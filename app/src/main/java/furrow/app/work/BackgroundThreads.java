package furrow.app.work;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.ThreadFactory;

/**
 * Makes threads that give way to the window's, so that frames stay on time while a query uses every core. The engine's
 * workers are started by these threads, and inherit their priority.
 */
final class BackgroundThreads implements ThreadFactory {
    private static final int NICENESS = 10;

    private final ThreadFactory threads =
            Thread.ofPlatform().name("furrow-activity-", 1).daemon().factory();

    @Override
    public Thread newThread(Runnable work) {
        return threads.newThread(() -> {
            if (System.getProperty("os.name").equals("Linux")) {
                beNice();
            }
            work.run();
        });
    }

    /** On Linux, and only there, the C library's {@code nice} affects one thread. */
    private static void beNice() {
        Linker linker = Linker.nativeLinker();
        var signature = FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT);
        try {
            var _ = (int) linker.downcallHandle(linker.defaultLookup().findOrThrow("nice"), signature)
                    .invokeExact(NICENESS);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
