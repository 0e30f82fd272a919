package furrow.engine.regex;

import furrow.engine.regex.Orders.Order;
import java.util.List;

/** Finds a match in each of a pattern's {@link Orders}, and keeps the one whose groups reach furthest, from the left. */
final class LongestGroups implements Finder {
    private final List<Order> orders;
    private final List<Finder> finders;
    private int best;

    LongestGroups(List<Order> orders, List<Finder> finders) {
        this.orders = orders;
        this.finders = finders;
    }

    @Override
    public void enter(int row) {
        finders.forEach(finder -> finder.enter(row));
    }

    @Override
    public boolean find(int from) {
        best = 0;
        for (int k = 0; k < finders.size(); k++) {
            if (!finders.get(k).find(from)) {
                return false;
            }
            best = k > 0 && reachesFurther(k) ? k : best;
        }
        return true;
    }

    private boolean reachesFurther(int order) {
        int[] groups = orders.get(order).groups();
        for (int k = 0; k < groups.length; k++) {
            int own = finders.get(order).end(groups[k]);
            int other = finders.get(best).end(orders.get(best).groups()[k]);
            if (own != other && own >= 0 && other >= 0) {
                return own > other;
            }
        }
        return false;
    }

    @Override
    public int start(int group) {
        return finders.get(best).start(orders.get(best).captured()[group]);
    }

    @Override
    public int end(int group) {
        return finders.get(best).end(orders.get(best).captured()[group]);
    }
}
