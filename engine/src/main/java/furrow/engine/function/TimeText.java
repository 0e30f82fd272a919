package furrow.engine.function;

import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.time.Days;
import furrow.engine.time.FormatReader;
import furrow.engine.time.IsoReader;
import furrow.engine.time.Unit;
import furrow.engine.time.Written;
import furrow.engine.time.ZoneClock;
import furrow.engine.time.ZoneNames;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Converts to dates and times. */
final class TimeText {
    private static final DataType WHOLE_TIME = new DataType(Kind.TIME, Unit.SECONDS);

    private static final long LAST_DAY = Days.of(9999, 12, 31);

    private TimeText() {}

    @FunctionalInterface
    private interface Reader {
        /** Null for a text that does not fit. */
        @Nullable
        Written read(String text);

        default Reader then(UnaryOperator<Written> step) {
            return text -> {
                Written written = read(text);
                return written == null ? null : step.apply(written);
            };
        }

        /** R ignores an offset and a timestamp does not, so this fails on a text whose part depends on that. */
        default Reader agreeingOn(ToLongFunction<Written> part) {
            return text -> {
                Written written = read(text);
                Written face =
                        written != null && written.form() == IsoReader.Form.INSTANT ? Written.beforeOffset(text) : null;
                if (written != null && face != null && part.applyAsLong(face) != part.applyAsLong(written)) {
                    throw FurrowException.value("the text " + TextKernels.quote(text) + " has another offset than the"
                            + " session's zone. For the session's clock, convert it first with as.POSIXct(x); for the"
                            + " clock as it is written, cut the offset off, as in substr(x, 1, 19).");
                }
                return written;
            };
        }

        /** Fails on a text that does not fit, unless that says that it is missing. */
        default Reader orFail(String advice) {
            return text -> {
                Written written = read(text);
                if (written == null && !TextKernels.spellsMissing(text)) {
                    throw FurrowException.value("the text " + TextKernels.quote(text) + advice);
                }
                return written;
            };
        }
    }

    /** Says that a column of texts turned out to need nanoseconds. */
    private static final class TooFine extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    static void register(Registry.Topic topic) {
        topic.of(Reach.CONVERSION)
                .add(
                        "as.IDate(x, format = NULL, tz = NULL, origin)",
                        "Converts text, a timestamp or days since 1970 to a date. Text that does not fit the format gives NA.",
                        call -> toDate(call, moments(call, true), zone(call), dateReader(call)));
        topic.alias("as.Date", "as.IDate");
        topic.of(Reach.CONVERSION)
                .add(
                        "as.ITime(x, format = NULL, ms = \"truncate\")",
                        "Converts text, a timestamp or seconds since midnight to a time of day. ms = \"keep\" keeps parts of a second.",
                        call -> {
                            FormatReader format = format(call);
                            Vector time = format == null
                                    ? toTime(call, call.vector("x"), times(call))
                                    : toTime(call, formatted(call, format), format::read);
                            return call.choice("ms", "truncate", "keep").equals("keep")
                                    ? time
                                    : Arithmetic.onIntegers(
                                            call.quietly(),
                                            "%/%",
                                            WHOLE_TIME,
                                            time,
                                            Vector.of(time.type().unit().perSecond()));
                        });
        topic.of(Reach.CONVERSION)
                .add(
                        "as.POSIXct(x, tz = NULL, format = NULL, origin)",
                        "Converts text, a date or seconds since 1970 to a timestamp, read in the zone tz or the session's.",
                        call -> toTimestamp(call, moments(call, false), zone(call), reader(call)));
        topic.of(Reach.CONVERSION)
                .add(
                        "convertDateTime(x)",
                        "Reads ISO 8601 text that may end in a zone, as in \"2024-03-08T16:00:00 NY\". Other text is an error.",
                        call -> {
                            Reader reader = TimeText::withZone;
                            return toTimestamp(
                                    call,
                                    call.textVector("x"),
                                    call.zone(),
                                    reader.orFail(" is not a date and time. Write it as \"2024-03-08T16:00:00 NY\"."));
                        });
        TimeFormat.register(topic);
    }

    /** A text that is compared with times of this type, read as one. */
    static Vector literal(Builder builder, String text, DataType like) {
        Written written = like.is(Kind.TIME) ? Written.timeAlone(text) : Written.iso(text);
        if (written == null) {
            String example =
                    like.is(Kind.TIME) ? "16:30:00" : like.is(Kind.DATE) ? "2024-03-07" : "2024-03-07 16:30:00";
            throw FurrowException.type(
                    TextKernels.quote(text) + " is not a " + like + ". Write it as \"" + example + "\".");
        }
        if (like.is(Kind.DATE) && written.form() == IsoReader.Form.DATE) {
            return Vector.of(DataType.DATE, written.seconds() / Days.SECONDS);
        }
        written = like.is(Kind.INSTANT) ? written.in(builder.zone()) : written;
        Kind kind =
                like.is(Kind.TIME) ? Kind.TIME : written.form() == IsoReader.Form.INSTANT ? Kind.INSTANT : Kind.CLOCK;
        Unit unit = Unit.holding(written.nanos());
        return Vector.of(new DataType(kind, unit), unit.ticks(written.seconds(), written.nanos()));
    }

    /** The dates that a function was given in any form. As no conversion was asked for, other text is an error. */
    static Vector date(Builder builder, Vector x) {
        return toDate(builder, x, builder.zone(), strictly(dates(builder)));
    }

    /** Like {@link #date}, for times of day. */
    static Vector time(Builder builder, Vector x) {
        return toTime(builder, x, strictly(times(builder)));
    }

    /** Like {@link #date}, for instants. */
    static Vector timestamp(Builder builder, Vector x) {
        return toTimestamp(builder, x, builder.zone(), strictly(Written::iso));
    }

    /** Texts that are compared with dates or timestamps, read as such. As in R, other text becomes missing. */
    static Vector comparedWith(Builder builder, Vector texts, DataType like) {
        ZoneId zone = builder.zone();
        Reader iso = Written::iso;
        return like.is(Kind.INSTANT)
                ? toTimestamp(builder, texts, zone, iso)
                : readTimes(builder, Kind.CLOCK, texts, iso.then(written -> written.onClockOf(zone)));
    }

    /** The argument tz, or else the session's zone. */
    static ZoneId zone(Invocation call) {
        String name = call.isNull("tz") ? "" : call.text("tz");
        if (name.matches("(UTC|GMT)[-+].*[1-9].*")) {
            throw FurrowException.value("\"" + name + "\" is ambiguous: R counts such hours westward, and most people"
                    + " eastward. Write a name such as Europe/Berlin, or an offset such as \"+01:00\".");
        }
        return name.isEmpty() ? call.zone() : ZoneClock.zoneNamed(name);
    }

    private static Reader strictly(Reader reader) {
        return reader.orFail(" is not written as 2024-03-07 or 2024-03-07 16:30:00. Convert it first, as in"
                + " as.POSIXct(x, format = \"%d/%m/%Y %H:%M\") or as.IDate(x, format = \"%d/%m/%Y\").");
    }

    private static Vector toDate(Builder builder, Vector x, ZoneId zone, Reader reader) {
        if (x.type().isText()) {
            return TextKernels.read(builder, DataType.DATE, x, text -> {
                Written written = reader.read(text);
                return written == null ? OptionalLong.empty() : OptionalLong.of(written.day(zone));
            });
        }
        if (!Casts.isNumeric(x.type())) {
            return Clocks.date(builder, x, zone);
        }
        Kernel check = Clocks.nearby(Loops.unary(TimeText::requireDays), 0);
        return Clocks.checked(builder, builder.apply(DataType.DATE, check, Casts.wholeNumber(builder, x)));
    }

    /** A number that would be a day after the year 9999 is a date in some other form. */
    private static long requireDays(long number) {
        if (number > LAST_DAY) {
            throw FurrowException.value(number + " is too large for days since 1970. Read digits such as 20240307 with"
                    + " as.IDate(x, format = \"%Y%m%d\"), and seconds since 1970 with as.POSIXct(x).");
        }
        return number;
    }

    private static Reader dates(Builder builder) {
        Reader iso = Written::iso;
        ZoneId zone = builder.zone();
        return iso.agreeingOn(written -> written.day(zone));
    }

    private static Reader times(Builder builder) {
        Reader reader = TimeText::withOrWithoutDate;
        ZoneId zone = builder.zone();
        return reader.agreeingOn(written -> written.timeOfDay(zone).seconds());
    }

    private static Vector toTime(Builder builder, Vector x, Reader reader) {
        ZoneId zone = builder.zone();
        if (x.type().isText()) {
            return readTimes(builder, Kind.TIME, x, reader.then(written -> written.timeOfDay(zone)));
        }
        return Casts.isNumeric(x.type()) || x.type().is(Kind.DURATION)
                ? Arithmetic.apply(builder, "+", Vector.of(WHOLE_TIME, 0), x)
                : Clocks.timeOfDay(builder, x, zone);
    }

    private static Vector toTimestamp(Builder builder, Vector x, ZoneId zone, Reader reader) {
        if (x.type().isText()) {
            return readTimes(builder, Kind.INSTANT, x, reader.then(written -> written.in(zone)));
        }
        if (Casts.isNumeric(x.type())) {
            return Arithmetic.apply(builder, "+", Vector.of(new DataType(Kind.INSTANT, Unit.SECONDS), 0), x);
        }
        return x.type().is(Kind.INSTANT)
                ? x
                : Clocks.instant(builder, Clocks.reading(builder.quietly(), x, zone), zone);
    }

    /** Microseconds reach the year 9999 and nanoseconds do not, so those are taken only if a text needs them. */
    private static Vector readTimes(Builder builder, Kind kind, Vector texts, Reader reader) {
        try {
            return readTimes(builder, new DataType(kind, Unit.MICROSECONDS), texts, reader);
        } catch (TooFine e) {
            return readTimes(builder, new DataType(kind, Unit.NANOSECONDS), texts, reader);
        }
    }

    private static Vector readTimes(Builder builder, DataType type, Vector texts, Reader reader) {
        Vector times = TextKernels.read(builder, type, texts, text -> {
            Written written = reader.read(text);
            if (written != null && written.nanos() % type.unit().nanos() != 0) {
                throw new TooFine();
            }
            return written == null
                    ? OptionalLong.empty()
                    : OptionalLong.of(type.unit().ticks(written.seconds(), written.nanos()));
        });
        return TimeArithmetic.coarsest(builder, times);
    }

    private static @Nullable Written withOrWithoutDate(String text) {
        Written alone = Written.timeAlone(text);
        return alone != null ? alone : Written.iso(text);
    }

    private static @Nullable Written withZone(String text) {
        Written written = Written.iso(text);
        int space = text.strip().lastIndexOf(' ');
        Written before =
                written != null || space < 0 ? null : Written.iso(text.strip().substring(0, space));
        return before == null
                ? written
                : before.in(ZoneNames.inText(text.strip().substring(space + 1)));
    }

    /** The argument x of a conversion to dates or timestamps, once its format or its origin is taken into account. */
    private static Vector moments(Invocation call, boolean days) {
        FormatReader format = format(call);
        Vector x = format == null ? call.vector("x") : formatted(call, format);
        if (x.type().isText() && format == null) {
            requireIso(call, x);
        }
        if (!call.has("origin")) {
            return x;
        }
        Vector origin = days
                ? toDate(call, call.vector("origin"), ZoneOffset.UTC, strictly(Written::iso))
                : toTimestamp(call, call.vector("origin"), ZoneOffset.UTC, strictly(Written::iso));
        if (Casts.isNumeric(x.type())) {
            return Arithmetic.apply(call, "+", origin, x);
        }
        // R's scripts name 1970 out of habit, which contradicts nothing.
        Constant given = origin.constant();
        if (given == null || given.bits() != 0) {
            throw FurrowException.value("origin is for a count of days or seconds without a format, and x is "
                    + call.vector("x").describe() + ". Remove origin or format, or convert x with as.numeric().");
        }
        return x;
    }

    /** The argument x as its format is to read it: a number such as 20240307 is text to it. */
    private static Vector formatted(Invocation call, FormatReader format) {
        Vector x = call.vector("x");
        if (Casts.isMoment(x.type()) && format.contradictsIso()) {
            throw FurrowException.type(
                    "x is " + x.describe() + " already. To read it in another order, use as.character(x).");
        }
        if (!x.type().isQuantity()) {
            return x;
        }
        if (!format.isPacked()) {
            throw FurrowException.type("x holds numbers, which only a format of digits such as \"%Y%m%d\" can read."
                    + " For a count of days or seconds, remove the format.");
        }
        return TextKernels.write(call.quietly(), Casts.wholeNumber(call, x), format::spell);
    }

    /** As in R, the first text must be readable, so that a column in another format does not just turn missing. */
    private static void requireIso(Builder builder, Vector texts) {
        Reader reader = Written::iso;
        Arrays.stream(ValueText.of(builder.lazy(texts), 0, (int) Math.min(texts.rows(), Batch.ROWS), builder.zone()))
                .filter(text -> text != null && !TextKernels.spellsMissing(text))
                .findFirst()
                .ifPresent(
                        reader.orFail(" is not written as 2024-03-07. Say how it is, as in format = \"%d/%m/%Y\".")
                                ::read);
    }

    private static Reader dateReader(Invocation call) {
        return call.isNull("format") && call.isNull("tz") ? dates(call) : reader(call);
    }

    private static Reader reader(Invocation call) {
        FormatReader format = format(call);
        if (format == null) {
            return Written::iso;
        }
        format.requireDate();
        return format::read;
    }

    private static @Nullable FormatReader format(Invocation call) {
        return call.isNull("format") ? null : new FormatReader(call.text("format"));
    }
}
