package furrow.engine.task;

import furrow.engine.profile.Excerpt;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The values that conversions made missing, added up for each place in a script. Any thread may use it. */
public final class Losses {
    private final Map<Excerpt, Loss> byPlace = new LinkedHashMap<>();

    private record Loss(String call, long rows, String example) {
        Loss plus(Loss later) {
            return new Loss(call, rows + later.rows, example);
        }

        String message() {
            return rows == 1
                    ? call + " made 1 value missing: " + example
                    : String.format(Locale.ROOT, "%s made %,d values missing, such as %s", call, rows, example);
        }
    }

    /** The call and the example are as the user is to read them. */
    public synchronized void add(Excerpt place, String call, long rows, String example) {
        byPlace.merge(place, new Loss(call, rows, example), Loss::plus);
    }

    /** One line for each place, in the order in which they first lost a value. */
    public synchronized List<String> messages() {
        return byPlace.values().stream().map(Loss::message).toList();
    }
}
