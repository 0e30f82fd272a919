package furrow.engine.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Formats with typed cells. The samples were written by pyarrow and Polars. */
class TypedFilesTest extends ImportFixture {
    private static final Path SAMPLES = Path.of(System.getProperty("furrow.root", "."), "engine/src/test/samples");

    @Test
    void encodedValuesAreReadAsThemselves() {
        Result result = read(SAMPLES.resolve("pyarrow-encodings.arrow"));
        assertThat(result.csv()).isEqualTo("""
                lv,ld,ree,dt,du,dec,ll
                "[""g"",""b""]","[""2024-01-02""]",2024-01-02,2024-01-02T03:00:00,2024-01-02,1.50,"[""r"",""g""]"
                "[""r""]",,2024-01-02,,x,12345678901.25,"[""g""]"
                [],[],,2024-01-02T03:00:00,,1.50,[]
                """);
        assertThat(result.types().subList(2, 6)).containsExactly("date", "local timestamp", "text", "decimal");
    }

    @Test
    void smallDecimalsAndWideIntegersKeepEveryDigit() {
        Result decimals = read(SAMPLES.resolve("pyarrow-small-decimals.arrow"));
        assertThat(decimals.csv()).isEqualTo("""
                d32,d64,coded,list
                1.25,-0.001,-2.5,"[1.5,null]"
                ,123456789012345.678,1.5,
                -9999999.99,,,[]
                """);
        assertThat(decimals.types()).startsWith("decimal", "decimal", "decimal");
        Result integers = read(SAMPLES.resolve("polars-wide-integers.arrow"));
        assertThat(integers.csv()).isEqualTo("""
                small,huge,unsigned
                -5,-170141183460469231731687303715884105728,340282366920938463463374607431768211455
                ,1,0
                9223372036854775807,,7
                """);
        assertThat(integers.types()).containsExactly("integer", "text", "text");
    }

    @Test
    void laterBatchesAddToADictionary() {
        assertThat(read(SAMPLES.resolve("pyarrow-deltas.arrow")).csv()).isEqualTo("c,e\na,A\nb,B\nc,C\na,A\n");
    }

    @Test
    void aWideDecimalDropsItsZerosOrIsTextInOneSpelling() {
        Result result = read(SAMPLES.resolve("pyarrow-types.parquet"));
        assertThat(result.types()).containsExactly("decimal", "text", "duration", "text");
        assertThat(result.columns().get(0)).containsExactly("1.50", "12345678901.25", "1.50");
        assertThat(result.columns().get(1))
                .containsExactly("1.500000000000000000", "12345678901.123456789012345678", "1.500000000000000000");
    }

    @Test
    void aJsonNumberIsADoubleOnlyIfEveryDigitComesBack() {
        Result result = read(
                "{\"a\": 1700000000.1234569, \"b\": 0.30000000000000004, \"c\": 0.0, \"d\": -Infinity, \"e\": 1e999}");
        assertThat(result.types()).containsExactly("text", "double", "double", "double", "text");
        assertThat(result.csv()).endsWith("\n1700000000.1234569,0.30000000000000004,0,-Inf,1e999\n");
    }
}
