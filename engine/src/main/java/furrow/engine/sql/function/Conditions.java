package furrow.engine.sql.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.Casts;
import furrow.engine.kernel.IsMissing;
import furrow.engine.plan.Formula;
import furrow.engine.syntax.Junctions;
import furrow.engine.syntax.QueryException;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.util.List;

/** {@code AND}, {@code OR}, {@code NOT} and {@code IS}. */
final class Conditions {
    /** Unlike the bracket language's, it takes NaN for a value. */
    private static final Builtin IS_NULL =
            Builtin.unlisted("is.na", Reach.ROW, (builder, in) -> isNull(builder, in.getFirst()));

    private Conditions() {}

    static void register(Catalog<Arguments> catalog) {
        catalog.operator("and", call -> both(call.site(), call.logical(0), call.logical(1)));
        catalog.operator("or", call -> either(call.site(), call.logical(0), call.logical(1)));
        catalog.operator("not", call -> not(call.site(), call.logical(0)));
        catalog.operator("is null", call -> isNull(call.site(), call.get(0)));
        catalog.operator("is true", call -> isTrue(call.site(), call.get(0)));
        catalog.operator("is false", call -> isTrue(call.site(), not(call.site(), call.logical(0))));
    }

    static Formula logical(Site site, Formula value) {
        if (!Casts.isNumeric(value.type()) && !value.type().isText()) {
            throw new QueryException(
                    FurrowException.Category.TYPE,
                    "a condition must be true or false, not of type " + SqlType.nameOf(value.type())
                            + ". Compare it with something.",
                    value.place());
        }
        return site.cast(value, DataType.LOGICAL);
    }

    /** A logical that is true for the same rows, without the parts that only tell false from NULL. */
    static Formula forFiltering(Site site, Formula value) {
        return decided(site, logical(site, value), false);
    }

    static Formula isTrue(Site site, Formula value) {
        return site.call("fcoalesce", forFiltering(site, value), site.of(false));
    }

    static Formula isNull(Site site, Formula value) {
        return site.call(IS_NULL, Intervals.length(site, value));
    }

    static Formula isPresent(Site site, Formula value) {
        return not(site, isNull(site, value));
    }

    static Vector isNull(Builder builder, Vector values) {
        return builder.applyToCodes(DataType.LOGICAL, null, new IsMissing(false, false), List.of(values));
    }

    /** For a test of the bracket language that is false where a value is missing: NULL there. */
    static Formula unknownIfNull(Site site, Formula value, Formula test) {
        return or(site, test, and(site, isNull(site, value), site.missing(DataType.LOGICAL)));
    }

    static Formula not(Site site, Formula x) {
        return x instanceof Formula.Call call && call.function().name().equals("!")
                ? call.arguments().getFirst()
                : site.call("!", x);
    }

    static Formula and(Site site, Formula x, Formula y) {
        return Site.is(x, 0) || Site.is(y, 1) ? x : Site.is(y, 0) || Site.is(x, 1) ? y : site.call("&", x, y);
    }

    static Formula or(Site site, Formula x, Formula y) {
        return Site.is(x, 1) || Site.is(y, 0) ? x : Site.is(y, 1) || Site.is(x, 0) ? y : site.call("|", x, y);
    }

    static Formula any(Site site, List<Formula> tests) {
        return Junctions.of(tests, (left, right) -> or(site, left, right));
    }

    /** As in {@code b <> 0 AND a % b = 0}, the second part does not fail in rows that the first rules out. */
    private static Formula both(Site site, Formula x, Formula y) {
        return and(
                site,
                x,
                Fallible.strictOnlyWhere(
                        site,
                        y,
                        call -> Junctions.of(
                                x.split("&").stream()
                                        .map(part -> canGuard(part, call, y)
                                                ? isTrue(site, Fallible.lenient(site, part))
                                                : site.of(true))
                                        .toList(),
                                (left, right) -> and(site, left, right))));
    }

    /** The keys of a join must stay apart from other tables' columns, or they would not be recognized. */
    private static boolean canGuard(Formula guard, Formula call, Formula condition) {
        return (!Comparisons.isLink(guard) && !Comparisons.isLink(condition))
                || guard.columns().allMatch(column -> call.columns().anyMatch(own -> own == column));
    }

    private static Formula either(Site site, Formula x, Formula y) {
        return or(site, x, Fallible.strictOnlyWhere(site, y, _ -> not(site, isTrue(site, Fallible.lenient(site, x)))));
    }

    /** Puts true or false for each NULL that is written in it, whichever makes the whole no truer. */
    private static Formula decided(Site outer, Formula test, boolean unknown) {
        Site site = outer.scalars().at(test.place());
        if (!(test instanceof Formula.Call call)) {
            return Site.isNull(test) ? site.of(unknown) : test;
        }
        List<Formula> parts = call.arguments();
        return switch (call.function().name()) {
            case "!" -> not(site, decided(site, parts.getFirst(), !unknown));
            case "&" -> and(site, decided(site, parts.getFirst(), unknown), decided(site, parts.getLast(), unknown));
            case "|" -> or(site, decided(site, parts.getFirst(), unknown), decided(site, parts.getLast(), unknown));
            default -> test;
        };
    }
}
