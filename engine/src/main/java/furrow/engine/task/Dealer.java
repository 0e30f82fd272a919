package furrow.engine.task;

import java.util.concurrent.atomic.AtomicInteger;

/** Hands the numbered tasks of one round to the workers. */
interface Dealer {
    int NONE = -1;

    /** The next task for a worker, or {@link #NONE}. */
    int next(int worker);

    /** Hands out nothing from this task on. Those before it still run, since one of them may fail too. */
    void stopAt(int task);

    static Dealer rising(int count) {
        AtomicInteger next = new AtomicInteger();
        return new Dealer() {
            @Override
            public int next(int worker) {
                int task = next.getAndIncrement();
                return task < count ? task : NONE;
            }

            @Override
            public void stopAt(int task) {
                next.set(count);
            }
        };
    }

    /** The first worker starts with all tasks, and one that has none left takes the later half of the longest stretch. */
    static Dealer inStretches(int count, int workers) {
        int[] from = new int[workers];
        int[] to = new int[workers];
        to[0] = count;
        return new Dealer() {
            @Override
            public synchronized int next(int worker) {
                if (from[worker] >= to[worker]) {
                    int longest = 0;
                    for (int other = 1; other < workers; other++) {
                        longest = to[other] - from[other] > to[longest] - from[longest] ? other : longest;
                    }
                    if (from[longest] >= to[longest]) {
                        return NONE;
                    }
                    to[worker] = to[longest];
                    from[worker] = (from[longest] + to[longest]) >>> 1;
                    to[longest] = from[worker];
                }
                return from[worker]++;
            }

            @Override
            public synchronized void stopAt(int task) {
                for (int worker = 0; worker < workers; worker++) {
                    to[worker] = Math.min(to[worker], task);
                }
            }
        };
    }
}
