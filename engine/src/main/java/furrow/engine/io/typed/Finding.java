package furrow.engine.io.typed;

import furrow.engine.column.DataType;
import furrow.engine.column.Shape;
import furrow.engine.io.Problems;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What the values at one place of a nested column have shown so far. Each chunk fills its own, and they add up to a shape. */
public final class Finding {
    /** Objects with more different keys than this use them as data. */
    public static final int MOST_KEYS = 1000;

    /** For each type that was seen, the least and the greatest value, which tell whether a wider type holds them all. */
    private final Map<DataType, long[]> ranges = new HashMap<>();

    private @Nullable DataType lastType;
    private long[] lastRange = {};
    private boolean text;
    private boolean overlong;
    private boolean repeated;
    private boolean map;
    private @Nullable Map<String, Finding> fields;
    private @Nullable Finding items;

    /** Where its key first appears, so that the order of fields does not depend on timing. */
    private long firstSeen;

    /** Notes a value of any type but text. */
    @SuppressWarnings("ReferenceEquality") // A fast path: equal types that are not the same object take the slow one.
    public void note(DataType type, long value) {
        if (type != lastType) {
            lastType = type;
            lastRange = ranges.computeIfAbsent(type, _ -> new long[] {value, value});
        }
        lastRange[0] = Math.min(lastRange[0], value);
        lastRange[1] = Math.max(lastRange[1], value);
    }

    public void noteText() {
        text = true;
    }

    /** Notes a number that no type holds. */
    public void noteOverlong() {
        overlong = true;
    }

    /** Notes that one object had this key twice. */
    public void noteRepeat() {
        repeated = true;
    }

    /** Whether the plain values here are text, whatever the rest of them are. */
    public boolean isText() {
        return text;
    }

    public void noteObject() {
        if (fields == null && !map) {
            fields = new HashMap<>();
        }
    }

    /** Gives up on the fields of the objects here. */
    public void noteMap() {
        map = true;
        fields = null;
    }

    /** The finding for a key of the objects here, or null once they have had too many. */
    public @Nullable Finding field(String key) {
        noteObject();
        Map<String, Finding> known = fields;
        Finding field = known == null ? null : known.get(key);
        if (known == null || field != null) {
            return field;
        }
        if (known.size() == MOST_KEYS) {
            noteMap();
            return null;
        }
        field = new Finding();
        field.firstSeen = known.size();
        known.put(key, field);
        return field;
    }

    /** The finding for the items of the lists here. */
    public Finding items() {
        if (items == null) {
            items = new Finding();
        }
        return items;
    }

    boolean isNested() {
        return map || fields != null || items != null;
    }

    /** Adds what one chunk has found. */
    void absorb(Finding other, int chunk) {
        other.ranges.forEach((type, range) -> {
            note(type, range[0]);
            note(type, range[1]);
        });
        text |= other.text;
        overlong |= other.overlong;
        repeated |= other.repeated;
        if (other.map) {
            noteMap();
        }
        if (other.fields != null) {
            noteObject();
            other.fields.forEach((key, theirs) -> {
                boolean known = fields != null && fields.containsKey(key);
                Finding own = field(key);
                if (own != null) {
                    own.firstSeen =
                            Math.min(known ? own.firstSeen : Long.MAX_VALUE, (long) chunk << 32 | theirs.firstSeen);
                    own.absorb(theirs, chunk);
                }
            });
        }
        if (other.items != null) {
            items().absorb(other.items, chunk);
        }
    }

    /** The shape that only the values tell. */
    Shape shape() {
        Map<String, Shape> inner = new LinkedHashMap<>();
        forEachField((key, field) -> inner.put(key, field.shape()));
        return new Shape(
                plain(), fields == null ? null : inner, map ? Shape.TEXT : null, items == null ? null : items.shape());
    }

    /** A shape that a file declares, with another type wherever the declared one does not hold what was found. */
    Shape correcting(Shape declared) {
        Map<String, Shape> own = declared.fields();
        if (own != null) {
            Map<String, Shape> inner = new LinkedHashMap<>(own);
            forEachField((key, field) -> inner.computeIfPresent(key, (_, shape) -> field.correcting(shape)));
            return Shape.object(inner);
        }
        // The entries of a map are noted as its items.
        if (declared.entries() != null) {
            return Shape.map(items().correcting(declared.entries()));
        }
        if (declared.items() != null) {
            return Shape.list(items().correcting(declared.items()));
        }
        DataType type = declared.plain();
        return type == null || type.isText() || (!overlong && allFit(type)) ? declared : shape();
    }

    /** Reports each field below this place that did not come out as its values would suggest. */
    void report(String name, Problems problems) {
        if (map) {
            problems.add(
                    0, name, "", "its objects have too many different keys to be fields, so the value of each is text");
        }
        forEachField((key, field) -> field.reportOwn(name + "." + key, problems));
        if (items != null) {
            items.reportOwn(name, problems);
        }
    }

    private void reportOwn(String name, Problems problems) {
        boolean quantities = ranges.keySet().stream().anyMatch(Finding::isUnquoted);
        if (overlong) {
            problems.add(0, name, "", "a nested number has more digits than any type holds, so these values are text");
        } else if (quantities && DataType.TEXT.equals(plain())) {
            problems.add(0, name, "", "no one type holds all of these nested values, so they are text");
        }
        if (repeated) {
            problems.add(
                    0, name, "", "an object has this key twice. The field is the first value, and the text keeps both");
        }
        report(name, problems);
    }

    private static boolean isUnquoted(DataType type) {
        return type.isQuantity() || type.is(DataType.Kind.LOGICAL);
    }

    private void forEachField(BiConsumer<String, Finding> action) {
        if (fields == null) {
            return;
        }
        fields.entrySet().stream()
                .sorted(Comparator.comparingLong(field -> field.getValue().firstSeen))
                .forEach(field -> action.accept(field.getKey(), field.getValue()));
    }

    private @Nullable DataType plain() {
        DataType widest = ranges.keySet().stream().reduce(Field::wider).orElse(null);
        return text || overlong || (widest != null && !allFit(widest)) ? DataType.TEXT : widest;
    }

    private boolean allFit(DataType type) {
        return ranges.entrySet().stream().allMatch(seen -> ExactCast.holds(seen.getKey(), type, seen.getValue()));
    }
}
