package furrow.engine.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.plan.Builder;
import furrow.engine.plan.Vector;
import furrow.engine.syntax.Lexer;
import furrow.engine.time.Days;
import furrow.engine.time.IsoReader;
import furrow.engine.time.Unit;
import furrow.engine.time.ZoneClock;
import java.text.ParsePosition;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts to dates and times, and from them to text. */
final class TimeText {
    /** A month, a day, an hour or the like that lacks its leading zero. */
    private static final Pattern LONE_DIGIT = Pattern.compile("(?<=[-: T])\\d(?!\\d)");

    private TimeText() {}

    /** A time as it was written: on the face of a clock, or if it has an offset, in UTC. */
    private record Written(long seconds, int nanos, IsoReader.Form form) {
        Written in(ZoneId zone) {
            return form == IsoReader.Form.INSTANT
                    ? this
                    : new Written(ZoneClock.of(zone).instantOf(seconds), nanos, IsoReader.Form.INSTANT);
        }
    }

    /** Says that a column of texts turned out to need nanoseconds. */
    private static final class TooFine extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    static void register(Registry.Topic topic) {
        topic.add(
                "as.IDate(x, format = NULL, tz = NULL, origin)",
                "Converts text, a timestamp or days since 1970 to a date. Text that does not fit the format gives NA.",
                call -> toDate(call, since1970(call, true), zone(call), format(call)));
        topic.alias("as.Date", "as.IDate");
        topic.add(
                "as.ITime(x)",
                "Converts text, a timestamp or seconds since midnight to a time of day.",
                call -> toTime(call, call.vector("x")));
        topic.add(
                "as.POSIXct(x, tz = NULL, format = NULL, origin)",
                "Converts text, a date or seconds since 1970 to a timestamp, read in the zone tz or the session's.",
                call -> toTimestamp(call, since1970(call, false), zone(call), format(call)));
        topic.add(
                "convertDateTime(x)",
                "Reads ISO 8601 text that may end in a zone, as in \"2024-03-08T16:00:00 NY\". Other text is an error.",
                call -> {
                    ZoneId zone = call.zone();
                    return readTimes(call, Kind.INSTANT, call.textVector("x"), text -> withZone(text, zone));
                });
        topic.add(
                "weekdays(x, abbreviate = FALSE)",
                "The English name of the day.",
                call -> name(call, call.flag("abbreviate") ? "%a" : "%A"));
        topic.add(
                "months(x, abbreviate = FALSE)",
                "The English name of the month.",
                call -> name(call, call.flag("abbreviate") ? "%b" : "%B"));
        topic.add(
                "format(x, format = NULL, tz = NULL)",
                "Writes a date or a time as text, as in format(ts, \"%Y-%m\").",
                TimeText::write);
        topic.alias("strftime", "format");
    }

    /** A text that is compared with times of this type, read as one. */
    static Vector literal(Builder builder, String text, DataType like) {
        Written written = like.is(Kind.TIME) ? timeOfDay(text) : iso(text);
        if (written == null) {
            String example =
                    like.is(Kind.TIME) ? "16:30:00" : like.is(Kind.DATE) ? "2024-03-07" : "2024-03-07 16:30:00";
            throw FurrowException.type(
                    Lexer.quoteText(text) + " is not a " + like + ". Write it as \"" + example + "\".");
        }
        if (like.is(Kind.DATE) && written.form == IsoReader.Form.DATE) {
            return Vector.of(DataType.DATE, written.seconds / Days.SECONDS);
        }
        written = like.is(Kind.INSTANT) ? written.in(builder.zone()) : written;
        Kind kind = like.is(Kind.TIME) ? Kind.TIME : written.form == IsoReader.Form.INSTANT ? Kind.INSTANT : Kind.CLOCK;
        Unit unit = Unit.holding(written.nanos);
        return Vector.of(new DataType(kind, unit), unit.ticks(written.seconds, written.nanos));
    }

    static Vector toDate(Builder builder, Vector x, ZoneId zone, @Nullable DateTimeFormatter format) {
        if (x.type().isText()) {
            return TextKernels.read(builder, DataType.DATE, x, text -> {
                Written written = read(text, format);
                long offset = written != null && written.form == IsoReader.Form.INSTANT
                        ? ZoneClock.of(zone).offsetAt(written.seconds)
                        : 0;
                return written == null
                        ? OptionalLong.empty()
                        : OptionalLong.of(Math.floorDiv(written.seconds + offset, Days.SECONDS));
            });
        }
        return Casts.isNumeric(x.type())
                ? Clocks.checked(builder, Casts.relabel(builder, Casts.wholeNumber(builder, x), DataType.DATE))
                : Clocks.date(builder, x, zone);
    }

    static Vector toTime(Builder builder, Vector x) {
        if (x.type().isText()) {
            return readTimes(builder, Kind.TIME, x, TimeText::timeOfDay);
        }
        return Casts.isNumeric(x.type()) || x.type().is(Kind.DURATION)
                ? Arithmetic.apply(builder, "+", Vector.of(new DataType(Kind.TIME, Unit.SECONDS), 0), x)
                : Clocks.timeOfDay(builder, x, builder.zone());
    }

    static Vector toTimestamp(Builder builder, Vector x, ZoneId zone, @Nullable DateTimeFormatter format) {
        if (x.type().isText()) {
            return readTimes(builder, Kind.INSTANT, x, text -> {
                Written written = read(text, format);
                return written == null ? null : written.in(zone);
            });
        }
        if (Casts.isNumeric(x.type())) {
            return Arithmetic.apply(builder, "+", Vector.of(new DataType(Kind.INSTANT, Unit.SECONDS), 0), x);
        }
        return x.type().is(Kind.INSTANT)
                ? x
                : Clocks.instant(builder, Clocks.reading(builder.quietly(), x, zone), zone);
    }

    /** Microseconds reach the year 9999 and nanoseconds do not, so the texts are read at once to see which they need. */
    private static Vector readTimes(
            Builder builder, Kind kind, Vector texts, Function<String, @Nullable Written> reader) {
        try {
            return readTimes(builder, new DataType(kind, Unit.MICROSECONDS), texts, reader);
        } catch (TooFine e) {
            return readTimes(builder, new DataType(kind, Unit.NANOSECONDS), texts, reader);
        }
    }

    private static Vector readTimes(
            Builder builder, DataType type, Vector texts, Function<String, @Nullable Written> reader) {
        Vector times = TextKernels.read(builder, type, texts, text -> {
            Written written = reader.apply(text);
            if (written != null && written.nanos % type.unit().nanos() != 0) {
                throw new TooFine();
            }
            return written == null
                    ? OptionalLong.empty()
                    : OptionalLong.of(type.unit().ticks(written.seconds, written.nanos));
        });
        return TimeArithmetic.coarsest(builder, times);
    }

    private static Written withZone(String text, ZoneId fallback) {
        Written written = iso(text);
        int space = text.strip().lastIndexOf(' ');
        Written before = written != null || space < 0 ? null : iso(text.strip().substring(0, space));
        if (written == null && before == null) {
            throw FurrowException.value(
                    Lexer.quoteText(text) + " is not a date and time. Write it as \"2024-03-08T16:00:00 NY\".");
        }
        return written != null
                ? written.in(fallback)
                : requireNonNull(before).in(ZoneClock.zoneNamed(text.strip().substring(space + 1)));
    }

    private static @Nullable Written iso(String text) {
        IsoReader reader = new IsoReader();
        String stripped = text.strip();
        String dashed = stripped.indexOf('/') == 4 ? stripped.replace('/', '-') : stripped;
        IsoReader.Form form = reader.read(dashed);
        form = form == IsoReader.Form.INVALID
                ? reader.read(LONE_DIGIT.matcher(dashed).replaceAll("0$0"))
                : form;
        return form == IsoReader.Form.INVALID ? null : new Written(reader.seconds(), reader.nanos(), form);
    }

    private static @Nullable Written timeOfDay(String text) {
        IsoReader reader = new IsoReader();
        byte[] bytes = (text.indexOf(':') == 1 ? "0" + text : text).strip().getBytes(UTF_8);
        return reader.readTime(bytes, 0, bytes.length)
                ? new Written(reader.seconds(), reader.nanos(), IsoReader.Form.CLOCK)
                : null;
    }

    private static @Nullable Written read(String text, @Nullable DateTimeFormatter format) {
        if (format == null) {
            return iso(text);
        }
        try {
            // As in R, whatever follows the format is ignored.
            TemporalAccessor parsed = format.parse(text.strip(), new ParsePosition(0));
            LocalDate date = parsed.query(TemporalQueries.localDate());
            LocalTime time = Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
            ZoneOffset offset = parsed.query(TemporalQueries.offset());
            return date == null
                    ? null
                    : new Written(
                            date.toEpochSecond(time, offset == null ? ZoneOffset.UTC : offset),
                            (int) (time.toNanoOfDay() % Unit.NANOSECONDS.perSecond()),
                            offset == null ? IsoReader.Form.CLOCK : IsoReader.Form.INSTANT);
        } catch (DateTimeParseException doesNotFit) {
            return null;
        }
    }

    private static Vector write(Invocation call) {
        Vector x = call.vector("x");
        if (x.type().isQuantity()) {
            throw FurrowException.type(
                    "format is for dates and times. For numbers, write sprintf(\"%.2f\", x) or as.character(x).");
        }
        if (call.isNull("format") && (call.isNull("tz") || !x.type().is(Kind.INSTANT))) {
            return Conversions.toText(call, x);
        }
        DateTimeFormatter format = TimeFormat.of(call.isNull("format") ? "%F %H:%M:%OS" : call.text("format"), false);
        ZoneId zone = x.type().is(Kind.INSTANT) ? zone(call) : ZoneOffset.UTC;
        Vector moment =
                x.type().is(Kind.INSTANT) || x.type().is(Kind.TIME) ? x : Clocks.reading(call.quietly(), x, zone);
        Unit unit = moment.type().unit();
        return TextKernels.write(
                call,
                moment,
                ticks -> format.format(Instant.ofEpochSecond(unit.secondsOf(ticks), unit.nanosOf(ticks))
                        .atZone(zone)));
    }

    private static Vector name(Invocation call, String code) {
        DateTimeFormatter format = TimeFormat.of(code, false);
        return TextKernels.write(
                call,
                Clocks.date(call.quietly(), call.vector("x"), call.zone()),
                day -> format.format(LocalDate.ofEpochDay(day)));
    }

    /** As in R, the first text must be readable, so that a column in another format does not just turn missing. */
    private static void requireIso(Builder builder, Vector texts) {
        Arrays.stream(ValueText.of(builder.lazy(texts), 0, (int) Math.min(texts.rows(), Batch.ROWS), builder.zone()))
                .filter(text -> text != null && !text.isBlank())
                .findFirst()
                .filter(text -> iso(text) == null)
                .ifPresent(text -> {
                    throw FurrowException.value(Lexer.quoteText(text)
                            + " is not written as 2024-03-07. Say how it is, as in format = \"%d/%m/%Y\".");
                });
    }

    /** The argument x; if it counts days or seconds from an origin, counted from 1970 instead. */
    private static Vector since1970(Invocation call, boolean days) {
        Vector x = call.vector("x");
        if (x.type().isText() && call.isNull("format")) {
            requireIso(call, x);
        }
        if (!call.has("origin") || !Casts.isNumeric(x.type())) {
            return x;
        }
        Vector origin = days
                ? toDate(call, call.vector("origin"), ZoneOffset.UTC, null)
                : toTimestamp(call, call.vector("origin"), ZoneOffset.UTC, null);
        return Arithmetic.apply(call, "+", origin, x);
    }

    private static ZoneId zone(Invocation call) {
        return call.isNull("tz") || call.text("tz").isEmpty() ? call.zone() : ZoneClock.zoneNamed(call.text("tz"));
    }

    private static @Nullable DateTimeFormatter format(Invocation call) {
        return call.isNull("format") ? null : TimeFormat.of(call.text("format"), true);
    }
}
