package furrow.engine.task;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** The processor time of threads. Its own class, so that only a traced job loads Java's management module. */
final class Processor {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private Processor() {}

    static long nanosOfThisThread() {
        return THREADS.getCurrentThreadCpuTime();
    }
}
