package furrow.engine.function;

import furrow.engine.column.Bounds;
import furrow.engine.kernel.Columns;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Puts values or lists end to end, and names the result as R does. */
final class Joining {
    private Joining() {}

    /** What c and unlist give, by their options recursive and use.names. */
    static Value join(Invocation call, Value.Items parts) {
        boolean flat = parts.values().stream().allMatch(part -> part instanceof Vector || part == Value.Nothing.NULL);
        Value joined = flat || call.flag("recursive") ? values(call, parts) : lists(call, parts);
        return call.has("use.names") && !call.flag("use.names") ? Lists.withoutNames(joined) : joined;
    }

    /** One list of the items of all parts. A vector gives an item for each value. */
    static Value.Items lists(Invocation call, Value.Items parts) {
        List<String> names = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        for (int k = 0; k < parts.values().size(); k++) {
            Value part = parts.values().get(k);
            Value.Items items = part instanceof Vector vector ? Lists.apart(call, vector) : Values.items(part);
            names.addAll(under(parts.names().get(k), items.names()));
            values.addAll(items.values());
        }
        return new Value.Items(names, values, false);
    }

    /** One vector of all the values in the parts, however deep; NULL if they hold no vector. */
    static Value values(Builder builder, Value.Items parts) {
        List<String> tags = new ArrayList<>();
        List<Vector> vectors = new ArrayList<>();
        for (int k = 0; k < parts.values().size(); k++) {
            Value part = parts.values().get(k);
            Value flat = part instanceof Value.Items || part instanceof Value.Rows
                    ? values(builder, Values.items(part))
                    : part;
            if (flat != Value.Nothing.NULL) {
                tags.add(parts.names().get(k));
                vectors.add(Values.vector(builder.name(), flat));
            }
        }
        if (vectors.isEmpty()) {
            return Value.Nothing.NULL;
        }
        Vector all = Sequences.concatenate(builder, vectors);
        return new Vector(all.expression(), all.groups(), names(builder, tags, vectors));
    }

    /** How many values each group has, or -1 if that differs between them. */
    static long lengthInEachGroup(Builder builder, Vector x) {
        if (x.groups().count() == 1) {
            return x.rows();
        }
        if (x.groups().isOneRowEach() || x.groups().count() == 0) {
            return Math.max(1, x.names().size());
        }
        Bounds sizes = Columns.exactBounds(builder.job(), builder.column(builder.sizes(x.groups())));
        return sizes.min() == sizes.max() ? sizes.max() : -1;
    }

    /** The names of so many values, empty if they have none. */
    static List<String> namesOf(Vector x, long length) {
        return x.names().size() == length ? x.names() : Collections.nCopies((int) length, "");
    }

    private static List<String> names(Builder builder, List<String> tags, List<Vector> vectors) {
        if (tags.stream().allMatch(String::isEmpty)
                && vectors.stream().allMatch(vector -> vector.names().isEmpty())) {
            return List.of();
        }
        List<String> names = new ArrayList<>();
        for (int k = 0; k < vectors.size(); k++) {
            long length = lengthInEachGroup(builder, vectors.get(k));
            if (length < 0 || names.size() + length > Values.MOST_COLUMNS) {
                return List.of();
            }
            names.addAll(under(tags.get(k), namesOf(vectors.get(k), length)));
        }
        return names;
    }

    /** Under the tag a, an item b is called a.b, and those without a name a1, a2 and so on, or a if it is alone. */
    private static List<String> under(String tag, List<String> own) {
        return tag.isEmpty()
                ? own
                : IntStream.range(0, own.size())
                        .mapToObj(k ->
                                !own.get(k).isEmpty() ? tag + "." + own.get(k) : own.size() == 1 ? tag : tag + (k + 1))
                        .toList();
    }
}
