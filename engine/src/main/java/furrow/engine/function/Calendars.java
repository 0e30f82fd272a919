package furrow.engine.function;

import com.opengamma.strata.basics.date.HolidayCalendar;
import com.opengamma.strata.basics.date.HolidayCalendars;
import furrow.engine.column.ArrayColumn;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Loops;
import furrow.engine.syntax.Lexer;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/** Business days, by one of Strata's holiday calendars or by the user's own list of holidays. */
final class Calendars {
    private static final int MOST_DAYS = 1_000_000;

    /** The years for which the named calendars know their holidays. */
    private static final int FIRST_YEAR = 1950;

    private static final int LAST_YEAR = 2099;

    private Calendars() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "businessDays(from, to, calendar = NULL)",
                "The business days from one date to another. The calendar is a name such as \"NYSE\", or dates of holidays; weekends never count.",
                call -> {
                    long from = day(call, "from");
                    long to = day(call, "to");
                    if (to - from > MOST_DAYS) {
                        throw FurrowException.limit("businessDays spans at most 1,000,000 days");
                    }
                    return Vector.of(ArrayColumn.of(
                            DataType.DATE,
                            LongStream.rangeClosed(from, to)
                                    .filter(calendar(call))
                                    .toArray()));
                });
        topic.add("isBusinessDay(x, calendar = NULL)", "Whether a date is a business day of the calendar.", call -> {
            LongPredicate isOpen = calendar(call);
            return call.applyCostly(
                    DataType.LOGICAL,
                    Loops.unary(day -> isOpen.test(day) ? 1 : 0),
                    TimeText.date(call.quietly(), call.vector("x")));
        });
    }

    private static long day(Invocation call, String parameter) {
        Constant given = call.option(parameter);
        Vector date = given.type().isText() ? TimeText.literal(call, given.text(), DataType.DATE) : Vector.of(given);
        return call.scalar(TimeText.date(call, date)).bits();
    }

    private static LongPredicate calendar(Invocation call) {
        Set<Long> holidays = new HashSet<>();
        if (!call.isNull("calendar")) {
            Vector given = call.known("calendar");
            if (given.type().isText()
                    && given.isScalar()
                    && call.text("calendar").chars().anyMatch(Character::isLetter)) {
                return Named.calendar(call.text("calendar"));
            }
            Arrays.stream(Values.bits(call, TimeText.date(call, given))).forEach(holidays::add);
        }
        return day ->
                LocalDate.ofEpochDay(day).getDayOfWeek().compareTo(DayOfWeek.FRIDAY) <= 0 && !holidays.contains(day);
    }

    /** Apart, so that the library is loaded only when a calendar is named. */
    private static final class Named {
        static LongPredicate calendar(String name) {
            HolidayCalendar calendar = HolidayCalendars.extendedEnum()
                    .find(name)
                    .orElseThrow(() -> FurrowException.name("there is no calendar named " + Lexer.quoteText(name)
                            + ". Give the dates of holidays, or one of: "
                            + String.join(
                                    ", ",
                                    new TreeSet<>(HolidayCalendars.extendedEnum()
                                            .lookupAllNormalized()
                                            .keySet()))));
            return day -> {
                LocalDate date = LocalDate.ofEpochDay(day);
                if (date.getYear() < FIRST_YEAR || date.getYear() > LAST_YEAR) {
                    throw FurrowException.value("the calendar " + name + " has no holidays for " + date.getYear()
                            + ". Give the dates of holidays instead.");
                }
                return calendar.isBusinessDay(date);
            };
        }
    }
}
