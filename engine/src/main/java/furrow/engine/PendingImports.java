package furrow.engine;

import furrow.engine.exec.Script;
import furrow.engine.task.Monitor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The imports that are under way, for which a script that needs their variables waits. */
final class PendingImports {
    private static final int WAIT_MILLISECONDS = 10;

    private final Map<String, CountDownLatch> byName = new ConcurrentHashMap<>();

    <T> T during(String name, Supplier<T> importing) {
        CountDownLatch done = new CountDownLatch(1);
        byName.put(name, done);
        try {
            return importing.get();
        } finally {
            byName.remove(name, done);
            done.countDown();
        }
    }

    boolean holdUp(Script script, String current) {
        return !neededBy(script, current).isEmpty();
    }

    void awaitFor(Script script, String current, Monitor monitor) {
        try {
            for (CountDownLatch pending : neededBy(script, current)) {
                while (!pending.await(WAIT_MILLISECONDS, TimeUnit.MILLISECONDS)) {
                    monitor.checkCancelled();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            monitor.cancel();
            monitor.checkCancelled();
        }
    }

    private List<CountDownLatch> neededBy(Script script, String current) {
        return byName.entrySet().stream()
                .filter(entry -> script.mayUse(entry.getKey(), entry.getKey().equals(current)))
                .map(Map.Entry::getValue)
                .toList();
    }
}
