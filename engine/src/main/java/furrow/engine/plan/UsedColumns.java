package furrow.engine.plan;

import furrow.engine.function.Pairing;
import java.util.BitSet;
import java.util.stream.Stream;

/** Which columns of its inputs a node needs. A server is asked for no others; rows that are here cost nothing unread. */
public final class UsedColumns {
    private UsedColumns() {}

    /** {@code wanted} are the positions that are used of the node's own result. */
    public static BitSet of(Plan.Unary node, BitSet wanted) {
        BitSet used =
                node instanceof Plan.Project || node instanceof Plan.Aggregate ? new BitSet() : (BitSet) wanted.clone();
        Stream<Formula> formulas = switch (node) {
            case Plan.Filter filter -> Stream.of(filter.condition());
            case Plan.Project project -> project.values().stream();
            case Plan.Aggregate groups -> Stream.concat(groups.keys().stream(), groups.values().stream());
            case Plan.Sort sort -> sort.keys().stream().map(Plan.Sort.Key::value);
            case Plan.Window window -> {
                used.clear(window.input().schema().width(), window.schema().width());
                yield window.formulas();
            }
            case Plan.Limit _ -> Stream.empty();
            case Plan.Contenders top -> {
                used.set(top.column());
                top.groups().forEach(used::set);
                yield Stream.empty();
            }
        };
        formulas.flatMapToInt(Formula::columns).forEach(used::set);
        return used;
    }

    public static BitSet of(Plan.Join join, Pairing.Side side, BitSet wanted) {
        BitSet used = new BitSet();
        join.pairing().keys(side).forEach(used::set);
        wanted.stream()
                .mapToObj(join.pairing().layout()::get)
                .filter(origin -> origin.side() == side)
                .forEach(origin -> used.set(origin.position()));
        return used;
    }

    public static BitSet all(Plan plan) {
        BitSet all = new BitSet();
        all.set(0, plan.schema().width());
        return all;
    }
}
