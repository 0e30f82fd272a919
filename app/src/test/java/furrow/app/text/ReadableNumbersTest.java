package furrow.app.text;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import java.math.BigDecimal;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How numbers read before the user chooses a format. */
class ReadableNumbersTest {
    @Test
    void computedDoublesGetOneCountOfPlacesThatSuitsTheirSize() {
        assertThat(doubles("171844828.60475007", "-1250.5", "3", "NaN"))
                .containsExactly("171,844,828.60", "-1,250.50", "3.00", "NaN");
        assertThat(doubles("0.30000000000000004", "0.1")).containsExactly("0.30", "0.10");
        assertThat(doubles("0.3333333333333333", "0.75")).containsExactly("0.3333", "0.7500");
        assertThat(doubles("41.88342263701489", "41.65")).containsExactly("41.8834", "41.6500");
        assertThat(doubles("1.2345678901234e-12", "5e-13")).containsExactly("1.235e-12", "5.000e-13");
        assertThat(doubles("1234.5678901234567", "99", "0.00001234", "1.2345678901234567e+25"))
                .containsExactly("1,234.57", "99.00", "0.000012", "1.235e25");
    }

    @Test
    void numbersThatWereWrittenDownKeepAllTheirDigits() {
        assertThat(doubles("41.8781136", "1041.5")).containsExactly("41.8781136", "1,041.5000000");
        assertThat(styled("x", DataType.decimal(6), "12345678901.123456")).containsExactly("12,345,678,901.123456");
        assertThat(styled("x", DataType.INTEGER, "-9223372036854775808")).containsExactly("-9,223,372,036,854,775,808");
    }

    @Test
    void identifiersAndYearsGetNoSeparators() {
        for (String name : List.of("id", "OrderID", "o_orderkey", "userid", "ZIP Code", "License #", "sales_id")) {
            assertThat(styled(name, DataType.INTEGER, "1234567", "12")).as(name).containsExactly("1234567", "12");
        }
        for (String name : List.of("N", "paid", "unpaid", "bid", "distinct_customer_id", "account_balance", "")) {
            assertThat(styled(name, DataType.INTEGER, "1234567", "12")).as(name).containsExactly("1,234,567", "12");
        }
        assertThat(styled("built", DataType.INTEGER, "1999", "2024")).containsExactly("1999", "2024");
        assertThat(styled("sum_size", DataType.INTEGER, "1999", "2024")).containsExactly("1,999", "2,024");
        assertThat(styled("county", DataType.DOUBLE, "17031", "17032", "17033")).startsWith("17031");
    }

    @Test
    void laterRowsAddThePlacesThatTheFirstDidNotNeed() {
        CellFormat whole = CellFormat.readable("x", DataType.DOUBLE, new String[] {"1", "25"}, false);
        assertThat(whole.widenedFor(new String[] {"0.125"}).styled("25")).isEqualTo("25.000");
        assertThat(whole.widenedFor(new String[] {"3.3333333333333335"}).styled("25"))
                .isEqualTo("25.00");
    }

    @Test
    void whatIsShownIsTheValueRoundedAtItsLastDigit() {
        SplittableRandom random = new SplittableRandom(7);
        for (int trial = 0; trial < 300; trial++) {
            int size = random.nextInt(-14, 18);
            String[] sample = IntStream.range(0, 8)
                    .mapToObj(_ -> ValueText.of(random.nextGaussian() * Math.pow(10, size + random.nextInt(-3, 3))))
                    .toArray(String[]::new);
            List<String> shown = doubles(sample);
            for (int i = 0; i < sample.length; i++) {
                BigDecimal read = new BigDecimal(shown.get(i).replace(",", ""));
                assertThat(read.signum()).as(sample[i]).isNotZero();
                assertThat(read.subtract(new BigDecimal(sample[i])).abs().multiply(BigDecimal.TWO))
                        .as("%s as %s", sample[i], shown.get(i))
                        .isLessThanOrEqualTo(read.ulp());
            }
        }
    }

    @Test
    void periodsAreNamed() {
        assertThat(Stream.of(Period.values()).map(period -> period.write("2024-10-01")))
                .containsExactly("Oct 2024", "2024 Q4", "2024");
    }

    private static List<String> doubles(String... values) {
        return styled("x", DataType.DOUBLE, values);
    }

    private static List<String> styled(String name, DataType type, String... values) {
        return Stream.of(values)
                .map(CellFormat.readable(name, type, values, false)::styled)
                .toList();
    }
}
