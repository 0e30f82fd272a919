package furrow.engine.sql.function;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.Casts;
import furrow.engine.function.Registry;
import furrow.engine.plan.Formula;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One place in a statement, for which formulas are made. */
record Site(Scalars scalars, Place place) {
    private static final Builtin RELABEL = Builtin.unlisted(
            "RELABEL",
            Reach.ROW,
            (builder, in) -> Casts.relabel(builder, in.getFirst(), in.getLast().type()));

    /** The value of a formula, if that is fixed and not NULL. */
    static @Nullable Constant constant(Formula formula) {
        return formula instanceof Formula.Fixed fixed ? fixed.value().constant() : null;
    }

    /** Whether it is fixed to these 64 bits. */
    static boolean is(Formula formula, long bits) {
        Constant constant = constant(formula);
        return constant != null && constant.bits() == bits;
    }

    /** Whether it is NULL without a type, which takes whatever type it meets. */
    static boolean isNull(Formula formula) {
        return formula instanceof Formula.Fixed fixed && fixed.value().isUntypedMissing();
    }

    /** Whether it is a fixed text, which takes the type of what it meets. */
    static boolean isQuoted(Formula formula) {
        return formula instanceof Formula.Fixed && formula.type().isText();
    }

    /** Ties a failure to this place, unless it has one. */
    <T> T placing(Supplier<T> work) {
        try {
            return work.get();
        } catch (FurrowException e) {
            throw QueryException.at(place, e);
        }
    }

    /** A built-in of the bracket language. */
    Formula call(String function, Formula... arguments) {
        return scalars.composer().call(function, place, arguments);
    }

    Formula call(Builtin function, Formula... arguments) {
        return scalars.composer().call(function, place, arguments);
    }

    Formula call(Builtin function, List<Formula> arguments) {
        return call(function, arguments.toArray(Formula[]::new));
    }

    /** A call whose last argument has a name. */
    Formula callWith(Builtin function, List<Formula> arguments, String option, Formula value) {
        List<String> names = new ArrayList<>(Collections.nCopies(arguments.size(), ""));
        names.add(option);
        List<Formula> all = Stream.concat(arguments.stream(), Stream.of(value)).toList();
        return scalars.composer().call(function, names, all, place);
    }

    Formula callWith(String function, List<Formula> arguments, String option, Formula value) {
        return callWith(requireNonNull(Registry.function(function)), arguments, option, value);
    }

    /** A call that is not tried out, and stays a call even if its arguments are fixed. */
    Formula declare(Builtin function, DataType type, List<Formula> arguments) {
        return new Formula.Call(function, Collections.nCopies(arguments.size(), ""), arguments, type, place);
    }

    Formula cast(Formula value, DataType type) {
        return Casting.to(this, value, SqlType.of(type), false);
    }

    /** The same 64 bits under another type. Neither is double or text. */
    Formula relabel(Formula value, DataType type) {
        return value.type().equals(type) ? value : call(RELABEL, value, missing(type));
    }

    /** Under the type that another formula turns out to have. That of a server's decimal shows only in its rows. */
    Formula relabelLike(Formula value, Formula model) {
        return call(RELABEL, value, model);
    }

    /** The value where a condition is true, and NULL elsewhere. */
    Formula onlyWhere(Formula condition, Formula value) {
        return is(condition, 1) ? value : call("fifelse", condition, value, missing(value.type()));
    }

    Formula of(DataType type, long bits) {
        return new Formula.Fixed(Vector.of(type, bits), place);
    }

    Formula of(long integer) {
        return of(DataType.INTEGER, integer);
    }

    Formula of(double number) {
        return new Formula.Fixed(Vector.of(number), place);
    }

    Formula of(boolean logical) {
        return new Formula.Fixed(Vector.of(logical), place);
    }

    Formula of(String text) {
        return new Formula.Fixed(Vector.of(text), place);
    }

    Formula missing(DataType type) {
        return new Formula.Fixed(Vector.missing(type), place);
    }
}
