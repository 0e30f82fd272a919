package furrow.engine.function;

import static java.lang.Double.longBitsToDouble;
import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.io.Epochs;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.csv.AskedType;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Morsels;
import furrow.engine.time.Unit;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Gives a column another type by the rules of the importer, whatever type it has come in. */
final class Retyping {
    private static final String MARK = "dec";
    private static final String ORDER = "date.order";

    private Retyping() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "readAs(x, type, dec = NULL, date.order = NULL)",
                "Converts as fread does with these colClasses, dec and date.order: readAs(\"(1.234,50)\", \"numeric\"). What does not fit the type becomes NA.",
                call -> {
                    Unit unit = Epochs.unitOf(call.text("type"));
                    if (unit != null) {
                        return fromEpoch(call, call.vector("x"), unit);
                    }
                    Map<String, List<String>> given = new HashMap<>();
                    for (String option : List.of(MARK, ORDER)) {
                        if (!call.isNull(option)) {
                            given.put(option, List.of(call.text(option)));
                        }
                    }
                    if (!call.caller()
                            .filesAndDatabases()
                            .completed(ImportOptions.DETECT)
                            .stripSymbols()) {
                        given.put(ImportOptions.STRIP_SYMBOLS, List.of("FALSE"));
                    }
                    Kind kind = kindOf(call);
                    // The texts decide whether a timestamp has an offset, and the unit of any time.
                    if (call.caller().isTrial() && kind == Kind.CLOCK) {
                        throw new Undecided();
                    }
                    return convert(call, call.vector("x"), kind, given);
                });
        topic.add(
                "fromEpoch(x, unit)",
                "The exact timestamp for a count of \"s\", \"ms\", \"us\" or \"ns\" since 1970. What is no such time becomes NA.",
                call -> {
                    Unit unit = Epochs.unitOf(Epochs.PREFIX + call.text("unit"));
                    if (unit == null) {
                        throw FurrowException.value("`unit` must be \"s\", \"ms\", \"us\" or \"ns\", not "
                                + TextKernels.quote(call.text("unit")));
                    }
                    return fromEpoch(call, call.vector("x"), unit);
                });
        topic.add(
                "spellingOf(x, type)",
                "The dec or the date.order with which readAs reads these texts, or NA if any would do.",
                call -> {
                    String found = call.vector("x").type().isText() && Epochs.unitOf(call.text("type")) == null
                            ? spelling(call, call.vector("x"), kindOf(call))
                            : null;
                    return found == null ? Vector.missing(DataType.TEXT) : Vector.of(found);
                });
    }

    /** The kind {@link Kind#CLOCK} stands for either timestamp. */
    private static Vector convert(Builder builder, Vector x, Kind kind, Map<String, List<String>> given) {
        DataType from = x.type();
        if (from.is(kind) || (kind == Kind.CLOCK && from.isTimestamp())) {
            return Casts.styled(builder, x, null);
        }
        if (kind == Kind.TEXT) {
            return from.style() == null ? exactText(builder, x) : Conversions.asWritten(builder, x);
        }
        if (from.isText()) {
            return read(builder, x, kind, given);
        }
        if (kind == Kind.DOUBLE && Casts.isNumeric(from)) {
            return Casts.to(builder, x, DataType.DOUBLE);
        }
        if (kind == Kind.INTEGER && Casts.isNumeric(from)) {
            return whole(builder, x);
        }
        if (Casts.isMoment(from) && kind == Kind.DATE) {
            return Clocks.date(builder, x, builder.zone());
        }
        if (Casts.isMoment(from) && kind == Kind.CLOCK) {
            return Clocks.reading(builder, x, builder.zone());
        }
        if (from.isTimestamp() && kind == Kind.TIME) {
            return Clocks.timeOfDay(builder, x, builder.zone());
        }
        return read(builder, exactText(builder.quietly(), x), kind, with(given, MARK, "."));
    }

    private static Kind kindOf(Invocation call) {
        String type = call.text("type");
        try {
            return requireNonNull(
                    ImportOptions.of(Map.of("colClasses", List.of(type))).asked("", 0));
        } catch (FurrowException unknown) {
            throw FurrowException.type(unknown.getMessage().replace("`colClasses`", "`type`"));
        }
    }

    /** Texts as values, for a caller to whom those that cannot be read are no loss. */
    static Vector readOrMiss(Builder builder, Vector texts, Kind kind, Map<String, List<String>> given) {
        AskedType.Reading reading = settle(builder, texts, kind, given);
        return builder.apply(reading.type(), (in, out) -> reading.read(in[0].texts(), out), texts);
    }

    private static AskedType.Reading settle(Builder builder, Vector texts, Kind kind, Map<String, List<String>> given) {
        Map<String, List<String>> options = given;
        if (kind == Kind.INTEGER && !given.containsKey(MARK)) {
            String mark = spelling(builder, texts, kind);
            options = with(given, MARK, mark == null ? "." : mark);
        }
        AskedType asked = new AskedType(kind, ImportOptions.of(options));
        return asked.settle(asked.dependsOnTexts() ? shownBy(builder, texts, asked) : AskedType.UNREADABLE);
    }

    private static Vector read(Builder builder, Vector texts, Kind kind, Map<String, List<String>> given) {
        AskedType.Reading reading = settle(builder, texts, kind, given);
        AtomicBoolean lostSome = new AtomicBoolean();
        Kernel kernel = (in, out) -> {
            if (reading.read(in[0].texts(), out)) {
                lostSome.set(true);
            }
        };
        Vector values = computed(builder, builder.apply(reading.type(), kernel, texts));
        if (lostSome.get()) {
            Builder quiet = builder.quietly();
            TextKernels.reportLoss(
                    quiet,
                    texts,
                    quiet.apply(DataType.LOGICAL, (in, out) -> reading.markLost(in[0].texts(), out), texts));
        }
        return values;
    }

    /** Fractions show the decimal mark of integers too: beside 2.5, the text 1.234 is not a thousand. */
    private static @Nullable String spelling(Builder builder, Vector texts, Kind kind) {
        if (kind == Kind.TEXT) {
            return null;
        }
        AskedType asked = new AskedType(kind == Kind.INTEGER ? Kind.DOUBLE : kind, ImportOptions.DETECT);
        return asked.spelling(shownBy(builder, texts, asked));
    }

    private static int shownBy(Builder builder, Vector texts, AskedType asked) {
        Vector each = builder.quietly().apply(DataType.INTEGER, (in, out) -> asked.see(in[0].texts(), out), texts);
        AtomicInteger all = new AtomicInteger(AskedType.UNREADABLE);
        Morsels.scan(builder.job(), builder.lazy(each), (_, batch) -> {
            batch.replaceMissing(AskedType.UNREADABLE);
            long shared = AskedType.UNREADABLE;
            for (int i = 0; i < batch.size; i++) {
                shared &= batch.values[i];
            }
            all.accumulateAndGet((int) shared, (x, y) -> x & y);
        });
        return all.get();
    }

    /** A number with a fraction is no integer. */
    private static Vector whole(Builder builder, Vector x) {
        boolean doubles = x.type().isDouble();
        long one = Math.powExact(10L, x.type().places());
        Kernel kernel = (in, out) -> {
            for (int i = 0; i < out.size; i++) {
                long bits = in[0].values[i];
                double real = longBitsToDouble(bits);
                out.values[i] = doubles ? (long) real : bits / one;
                if (doubles ? real != Math.rint(real) || Math.abs(real) >= 0x1p63 : bits % one != 0) {
                    out.setMissing(i);
                }
            }
        };
        return withLosses(builder, DataType.INTEGER, kernel, x, x);
    }

    private static Vector fromEpoch(Builder builder, Vector x, Unit unit) {
        Epochs epochs = new Epochs(x.type(), unit);
        return withLosses(
                builder, epochs.type(), epochs, x, builder.quietly().apply(DataType.LOGICAL, epochs::markGiven, x));
    }

    /** Converts at once, and tells the user of the values that became missing where {@code given} has one. */
    private static Vector withLosses(Builder builder, DataType type, Kernel kernel, Vector x, Vector given) {
        Builder quiet = builder.quietly();
        Vector values = computed(builder, builder.apply(type, kernel, x));
        TextKernels.reportLoss(
                quiet,
                exactText(quiet, x),
                Logic.and(quiet, Logic.isMissing(quiet, values), Logic.not(quiet, Logic.isMissing(quiet, given))));
        return values;
    }

    /** Unlike {@code as.character}, it keeps every digit of a double. */
    private static Vector exactText(Builder builder, Vector x) {
        return x.type().isDouble()
                ? TextKernels.write(builder, x, bits -> ValueText.of(longBitsToDouble(bits)))
                : Conversions.toText(builder, x);
    }

    private static Vector computed(Builder builder, Vector values) {
        return values.isScalar()
                ? Vector.of(builder.scalar(values))
                : Vector.of(builder.column(values), values.groups());
    }

    private static Map<String, List<String>> with(Map<String, List<String>> options, String name, String value) {
        Map<String, List<String>> all = new HashMap<>(options);
        all.put(name, List.of(value));
        return all;
    }
}
