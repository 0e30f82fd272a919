package furrow.engine.io.json;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a table is laid out in JSON, by the names that pandas gives these layouts. */
enum Orient {
    /** A list of objects, or one object: each is a row. */
    RECORDS,
    /** A list of lists: each is a row. */
    VALUES,
    /** An object that has a row under each key. */
    INDEX,
    /** An object that has a column under each key, as an object or a list. */
    COLUMNS;

    /** So many objects side by side are rows even if they share few keys. */
    private static final int MANY = 20;

    /** The layout that a part of a document has, or null if it holds no rows. */
    static @Nullable Orient of(Outline part) {
        if (part.isList()) {
            return part.objects + (part.objects > 0 ? part.nulls : 0) == part.count
                    ? RECORDS
                    : part.lists == part.count ? VALUES : null;
        }
        List<Outline> sample = part.sample().stream()
                .filter(member -> member.token.isStructStart())
                .toList();
        if (sample.isEmpty()) {
            return null;
        }
        Outline first = sample.getFirst();
        if (part.lists == part.count) {
            return part.count > 1
                            && first.count > 1
                            && areColumns(part)
                            && sample.stream().allMatch(list -> list.objects < list.count)
                    ? COLUMNS
                    : null;
        }
        if (part.objects + part.nulls < part.count || sample.stream().allMatch(member -> member.count == 0)) {
            return null;
        }
        if (part.hasRowKeys) {
            return INDEX;
        }
        if (areColumns(part) && (first.hasRowKeys || (part.count > 1 && runDownwards(part, sample)))) {
            return COLUMNS;
        }
        long keys = sample.stream().mapToLong(member -> member.members.size()).sum();
        long different = sample.stream()
                .flatMap(member -> member.members.keySet().stream())
                .distinct()
                .count();
        return part.objects >= MANY || (sample.size() > 1 && 2 * keys > different * sample.size()) ? INDEX : null;
    }

    /** Whether the members of an object line up, as columns must. */
    static boolean areColumns(Outline part) {
        return part.isObject()
                && part.count > 0
                && part.members.size() == part.count
                && part.members.values().stream().allMatch(member -> member.token.isStructStart())
                && part.members.values().stream()
                                .map(member -> List.of(member.token, member.count, member.keysHash))
                                .distinct()
                                .count()
                        == 1;
    }

    /** Whether an object of objects would be as good a table the other way round: no key and no value tells. */
    static boolean isEitherWay(Outline part) {
        List<Outline> sample = part.sample();
        return areColumns(part)
                && part.objects > 1
                && !part.hasRowKeys
                && !sample.getFirst().hasRowKeys
                && sample.getFirst().count > 1
                && Integer.bitCount(sample.stream()
                                .mapToInt(member -> member.sorts)
                                .reduce(0, (left, right) -> left | right))
                        <= 1;
    }

    /** A column has one sort of value. If that does not tell, a table is taken to be longer than it is wide. */
    private static boolean runDownwards(Outline part, List<Outline> sample) {
        boolean pure = sample.stream().allMatch(member -> Integer.bitCount(member.sorts) <= 1);
        boolean differ = sample.stream()
                        .mapToInt(member -> member.sorts)
                        .filter(sorts -> sorts != 0)
                        .distinct()
                        .count()
                > 1;
        return pure && (differ || sample.getFirst().count >= Math.max(MANY, 2 * part.count));
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
