package furrow.engine.sql;

import furrow.engine.error.FurrowException;
import furrow.engine.plan.Formula;
import furrow.engine.sql.tree.Query;
import furrow.engine.sql.tree.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names that a query gives its columns, which its other terms may use. */
final class Aliases {
    /** Aliases that build on each other could double a formula's size with each one. */
    private static final int MOST_PARTS = 20_000;

    private final List<Query.Item> items;

    /** An alias sees only those before it, so that none can stand for itself. */
    private int visible;

    Aliases(List<Query.Item> items) {
        this.items = items;
        visible = items.size();
    }

    List<String> names() {
        return items.stream()
                .map(Query.Item::alias)
                .filter(alias -> !alias.isEmpty())
                .toList();
    }

    /** The position of the item that has this alias, or -1. */
    int position(Term.Name name) {
        int position = name.parts().size() == 1 ? visible - 1 : -1;
        while (position >= 0
                && !items.get(position).alias().equalsIgnoreCase(name.parts().getFirst())) {
            position--;
        }
        return position;
    }

    @Nullable
    Formula find(Term.Name name, TermBinder binder) {
        int position = position(name);
        if (position < 0) {
            return null;
        }
        Formula value = bind(position, binder);
        if (value.parts().skip(MOST_PARTS).findAny().isPresent()) {
            throw FurrowException.limit("this alias stands for too long a formula. Compute it in a WITH.");
        }
        if (value.isRandom()) {
            throw TermBinder.misplaced("this would be drawn anew for each use. Compute it in a WITH.", name);
        }
        return value;
    }

    Formula bind(int position, TermBinder binder) {
        int outer = visible;
        visible = position;
        try {
            return binder.bind(items.get(position).value());
        } finally {
            visible = outer;
        }
    }
}
