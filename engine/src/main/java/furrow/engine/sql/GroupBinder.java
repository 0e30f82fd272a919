package furrow.engine.sql;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.sql.function.SqlAggregates;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds terms on the groups of a query: on their keys, and on the aggregates that it collects after those. */
final class GroupBinder extends ResultBinder {
    private final KeyBinder rows;
    private final TermBinder insideAggregate;
    private final Aliases aliases;
    private final SqlAggregates aggregates;
    private final List<Formula> keys = new ArrayList<>();
    private final List<BitSet> sets = new ArrayList<>();

    /** Each is an aggregate, or the keys that a call of {@code grouping} asks about. */
    private final List<Slot> slots = new ArrayList<>();

    private record Slot(@Nullable Formula aggregate, List<Integer> keys) {
        boolean holds(@Nullable Formula other) {
            return aggregate != null && other != null && aggregate.sameAs(other);
        }
    }

    GroupBinder(
            QueryBinder queries, Relation relation, Aliases aliases, KeyBinder rows, List<List<Formula>> groupingSets) {
        super(queries, relation, aliases);
        this.aliases = aliases;
        this.rows = rows;
        insideAggregate = new TermBinder(queries, relation, "another aggregate", aliases);
        aggregates = new SqlAggregates(queries.scalars());
        for (List<Formula> written : groupingSets) {
            BitSet set = new BitSet();
            for (Formula key : written) {
                if (positionOf(key) < 0) {
                    keys.add(key);
                }
                set.set(positionOf(key));
            }
            sets.add(set);
        }
    }

    @Override
    Formula bind(Term term) {
        int key = term instanceof Term.Name || term instanceof Term.Literal ? -1 : keyOf(term);
        return key < 0 ? super.bind(term) : key(key, term.place());
    }

    /** The key that a term is, or -1. */
    private int keyOf(Term term) {
        boolean possible =
                keys.stream().anyMatch(key -> !(key instanceof Formula.Reference || key instanceof Formula.Fixed))
                        && !hasAggregate(term)
                        && (!hasQuery(term) || keys.stream().anyMatch(Formula::hasSubquery));
        try {
            Formula value = possible ? rows.bind(term) : null;
            return value == null || value instanceof Formula.Fixed ? -1 : positionOf(value);
        } catch (FurrowException _) {
            // It may still mean something on groups. If not, the mistake shows there.
            return -1;
        }
    }

    /** An alias may stand in for a column of its name that is no key. */
    @Override
    Formula column(Relation.Field field, Term.Name name) {
        int key = positionOf(field.value());
        if (key >= 0 || field.value() instanceof Formula.Fixed) {
            return key >= 0 ? key(key, name.place()) : field.value();
        }
        Formula alias = aliases.find(name, this);
        if (alias == null) {
            throw Names.error(
                    Names.quote(field.name()) + " must be in GROUP BY, or inside an aggregate such as any_value",
                    name.place());
        }
        return alias;
    }

    @Override
    Formula field(FieldName nested, Term.Name name) {
        int key = positionOf(rows.field(nested, name));
        return key >= 0 ? key(key, name.place()) : super.field(nested, name);
    }

    @Override
    Formula item(int position) {
        int key = keys.stream().anyMatch(Formula.Fixed.class::isInstance)
                        && sets.size() > 1
                        && super.item(position) instanceof Formula.Fixed constant
                ? positionOf(constant)
                : -1;
        return key < 0 ? super.item(position) : key(key, keys.get(key).place());
    }

    @Override
    Formula aggregate(Term.Call call) {
        Slot slot = SqlAggregates.isOne(call.function())
                ? new Slot(aggregates.bind(call, insideAggregate::bind), List.of())
                : new Slot(null, call.arguments().stream().map(this::asked).toList());
        Formula value = slot.aggregate;
        if (value != null && value.isCorrelated() && value.columns().findAny().isEmpty()) {
            throw misplaced("an aggregate of nothing but an outer query's columns is not supported", call);
        }
        if (value == null
                && (slot.keys.isEmpty()
                        || slot.keys.size() > 62
                        || !call.options().equals(Term.Options.NONE))) {
            throw misplaced("grouping takes from 1 to 62 terms of GROUP BY, and nothing else", call);
        }
        int at = IntStream.range(0, slots.size())
                .filter(k -> slots.get(k).holds(value))
                .findFirst()
                .orElse(slots.size());
        if (at == slots.size()) {
            slots.add(slot);
        }
        return new Formula.Reference(keys.size() + at, value == null ? DataType.INTEGER : value.type(), call.place());
    }

    private int asked(Term term) {
        int key = positionOf(rows.bind(term));
        if (key < 0) {
            throw Names.error("this is not in GROUP BY", term.place());
        }
        return key;
    }

    /** The groups, once all terms have been bound. */
    @Override
    Plan rows(Plan input, Place place) {
        Plan source = sets.size() == 1 ? input : Plan.Shared.ifPossible(input);
        List<Plan> parts = sets.stream().map(set -> groups(source, set, place)).toList();
        return parts.size() == 1 ? parts.getFirst() : new Plan.Union(parts);
    }

    private Plan groups(Plan input, BitSet set, Place place) {
        List<Formula> values =
                slots.stream().map(Slot::aggregate).filter(Objects::nonNull).toList();
        Plan groups = Plans.aggregate(
                input,
                set.stream().mapToObj(keys::get).toList(),
                values.isEmpty() && set.isEmpty() ? List.of(new Formula.Count(place)) : values,
                place);
        if (sets.size() == 1 && values.size() == slots.size()) {
            return groups;
        }
        Iterator<Formula> computed = Plans.columns(groups, place).iterator();
        List<Formula> columns = new ArrayList<>();
        for (int key = 0; key < keys.size(); key++) {
            columns.add(
                    set.get(key)
                            ? computed.next()
                            : new Formula.Fixed(Vector.missing(keys.get(key).type()), place));
        }
        for (Slot slot : slots) {
            long absent =
                    slot.keys.stream().mapToLong(key -> set.get(key) ? 0 : 1).reduce(0, (bits, bit) -> 2 * bits + bit);
            columns.add(slot.aggregate == null ? new Formula.Fixed(Vector.of(absent), place) : computed.next());
        }
        return columns.isEmpty() ? groups : Plans.project(groups, columns, place);
    }

    private Formula key(int position, Place place) {
        return new Formula.Reference(position, keys.get(position).type(), place);
    }

    private int positionOf(Formula value) {
        return IntStream.range(0, keys.size())
                .filter(key -> keys.get(key).sameAs(value))
                .findFirst()
                .orElse(-1);
    }
}
