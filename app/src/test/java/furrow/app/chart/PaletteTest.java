package furrow.app.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PaletteTest {
    /** Normal sight, and Machado's matrices for a full lack of each kind of cone, on linear red, green and blue. */
    private static final double[][][] SIGHTS = {
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
        {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
        {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}}
    };

    /** From linear red, green and blue to CIE XYZ, as shares of white. */
    private static final double[][] TO_XYZ = {{0.434, 0.376, 0.190}, {0.213, 0.715, 0.072}, {0.018, 0.109, 0.873}};

    /** In CIELAB, where about 2 is the least difference that can be seen. */
    private static final int CLEARLY_APART = 12;

    @Test
    void everyTwoSeriesLookApartToEveryReader() throws IOException {
        for (String theme : List.of("light", "dark", "high-contrast")) {
            List<String> colours = seriesOf(theme);
            assertThat(colours).hasSize(8);
            for (double[][] sight : SIGHTS) {
                for (int one = 0; one < colours.size(); one++) {
                    double[] own = lab(colours.get(one), sight);
                    assertThat(colours.subList(0, one))
                            .as(theme + " " + colours.get(one))
                            .allMatch(other -> distance(own, lab(other, sight)) > CLEARLY_APART);
                }
            }
        }
    }

    private static List<String> seriesOf(String theme) throws IOException {
        try (InputStream in = Charts.class.getResourceAsStream("/furrow/themes/" + theme + ".css")) {
            String sheet = new String(in.readAllBytes(), UTF_8);
            return Pattern.compile("-furrow-series-\\d: #(\\w{6})")
                    .matcher(sheet)
                    .results()
                    .map(found -> found.group(1))
                    .toList();
        }
    }

    private static double[] lab(String hex, double[][] sight) {
        double[] linear = IntStream.of(0, 2, 4)
                .mapToDouble(at -> Math.pow(Integer.parseInt(hex, at, at + 2, 16) / 255.0, 2.2))
                .toArray();
        double[] roots = DoubleStream.of(times(TO_XYZ, times(sight, linear)))
                .map(Math::cbrt)
                .toArray();
        return new double[] {116 * roots[1], 500 * (roots[0] - roots[1]), 200 * (roots[1] - roots[2])};
    }

    private static double[] times(double[][] matrix, double[] colour) {
        return Stream.of(matrix)
                .mapToDouble(row -> Math.clamp(row[0] * colour[0] + row[1] * colour[1] + row[2] * colour[2], 0, 1))
                .toArray();
    }

    private static double distance(double[] one, double[] other) {
        return Math.hypot(one[0] - other[0], Math.hypot(one[1] - other[1], one[2] - other[2]));
    }
}
