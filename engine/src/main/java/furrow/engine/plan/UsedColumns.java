package furrow.engine.plan;

import furrow.engine.function.Pairing;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Which columns of its inputs a node needs. A server is asked for no others; rows that are here cost nothing unread. */
public final class UsedColumns {
    private UsedColumns() {}

    /** {@code wanted} are the positions that are used of the node's own result. */
    public static BitSet of(Plan.Unary node, BitSet wanted) {
        BitSet used =
                node instanceof Plan.Project || node instanceof Plan.Aggregate ? new BitSet() : (BitSet) wanted.clone();
        if (node instanceof Plan.Window) {
            used.clear(node.input().schema().width(), node.schema().width());
        } else if (node instanceof Plan.Contenders top) {
            used.set(top.column());
            top.groups().forEach(used::set);
        }
        node.formulas().flatMapToInt(Formula::columns).forEach(used::set);
        return used;
    }

    /** The same columns, but missing throughout where nothing reads them and leaving them out cannot show. */
    public static Plan.Project pruned(Plan.Project project, BitSet wanted) {
        if (wanted.cardinality() == project.values().size()
                || !project.schema().key().isEmpty()) {
            return project;
        }
        List<Formula> values = new ArrayList<>(project.values());
        for (int unused = wanted.nextClearBit(0); unused < values.size(); unused = wanted.nextClearBit(unused + 1)) {
            Formula value = values.get(unused);
            if (value.isMovable() || value.hasSubquery()) {
                values.set(unused, new Formula.Fixed(Vector.missing(value.type()), value.place()));
            }
        }
        return new Plan.Project(project.input(), values, project.schema(), project.place());
    }

    public static BitSet of(Plan.Join join, Pairing.Side side, BitSet wanted) {
        BitSet used = new BitSet();
        join.pairing().keys(side).forEach(used::set);
        int first = side == Pairing.Side.LEFT ? 0 : join.left().schema().width();
        int width = join.side(side).schema().width();
        join.formulas()
                .flatMapToInt(Formula::columns)
                .filter(column -> column >= first && column < first + width)
                .forEach(column -> used.set(column - first));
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
