package furrow.engine.task;

import furrow.engine.api.Api;
import furrow.engine.profile.Excerpt;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The values that conversions made missing, added up for each place in a script. Any thread may use it. */
@Api
public final class Losses {
    private final Map<Object, Loss> byPlace = new LinkedHashMap<>();
    private final Set<String> others = new LinkedHashSet<>();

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

    /** For values lost outside any call, as when a server's rows are read. They are added up by their source. */
    public synchronized void add(String source, long rows, String example) {
        byPlace.merge(source, new Loss(source, rows, example), Loss::plus);
    }

    /** For a loss that its own words describe. A repeated one is kept once. */
    public synchronized void warn(String message) {
        others.add(message);
    }

    /** One line for each place, in the order in which they first lost a value. */
    public synchronized List<String> messages() {
        return Stream.concat(byPlace.values().stream().map(Loss::message), others.stream())
                .toList();
    }
}
