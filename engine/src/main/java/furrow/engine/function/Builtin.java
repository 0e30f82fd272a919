package furrow.engine.function;

import furrow.engine.syntax.Node;
import furrow.engine.syntax.Parser;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A built-in function. Its usage is also its signature, so the help cannot drift from the behaviour. */
public final class Builtin implements Value.Callable {
    private final String name;
    private final String usage;
    private final String signature;
    private final String help;
    private final String topic;
    private final Nature nature;
    private final Reach reach;
    private final Function<Invocation, Value> body;
    private @Nullable List<Node.Argument> parameters;

    /** What the interpreter may assume about a call. */
    public enum Nature {
        /** Equal arguments give equal results. */
        PURE,
        /** It reads some arguments as they are written, and evaluates the others itself. */
        QUOTING,
        /** It looks at a table's columns, but not at its rows. */
        SCHEMA,
        RANDOM,
        /** It acts on the outside world, so a trial run leaves it out. */
        EFFECT,
        /** The columns of its result depend on data, so a trial run cannot see past it. */
        DATA_SHAPED
    }

    /** Which rows one value of a result comes from. It tells a plan what it may do with a call. */
    public enum Reach {
        /** Any, or their order. Such a call stays where it is written. */
        TABLE,
        /** Those of its group, in any order. */
        GROUP,
        /** Its own. */
        ROW,
        /** Its own, and all of the second argument, which is a set or a range. */
        LOOKUP,
        /** Its own, but the call reports the values that it loses, so it must not see further rows. */
        CONVERSION
    }

    Builtin(
            String name,
            String usage,
            String signature,
            String help,
            String topic,
            Nature nature,
            Reach reach,
            Function<Invocation, Value> body) {
        this.name = name;
        this.usage = usage;
        this.signature = signature;
        this.help = help;
        this.topic = topic;
        this.nature = nature;
        this.reach = reach;
        this.body = body;
    }

    /** One that is in no registry, so that only a plan can call it. It gets its arguments in their order. */
    public static Builtin unlisted(String name, Reach reach, BiFunction<Builder, List<Vector>, Vector> body) {
        return new Builtin(
                name,
                name + "(...)",
                "(...)",
                "",
                "",
                Nature.PURE,
                reach,
                call -> body.apply(
                        call,
                        call.rest().stream()
                                .map(argument -> Values.vector(name, argument.value()))
                                .toList()));
    }

    public String name() {
        return name;
    }

    public String usage() {
        return usage;
    }

    public String help() {
        return help;
    }

    public String topic() {
        return topic;
    }

    public Nature nature() {
        return nature;
    }

    public Reach reach() {
        return reach;
    }

    /** Whether calling it changes anything: a file, the output, a variable or the random numbers. */
    public boolean hasEffect() {
        return nature == Nature.EFFECT
                || nature == Nature.RANDOM
                || InPlaceFunctions.NAMES.contains(name)
                || name.equals(SqlCall.NAME);
    }

    public synchronized List<Node.Argument> parameters() {
        if (parameters == null) {
            parameters = ((Node.Lambda)
                            Parser.parse("function" + signature + " NULL").getFirst())
                    .parameters();
        }
        return parameters;
    }

    public Value run(Invocation invocation) {
        return body.apply(invocation);
    }
}
