package furrow.app.cli;

import furrow.engine.Settings;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say how the engine runs. */
final class EngineOptions {
    private static final int MOST_THREADS = 1024;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Threads.class,
            description = "Default: one for each processor.")
    private @Nullable Integer threads;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            converter = Size.class,
            description = "RAM for results before they go to disk, such as 512m or 2g. Default: half of the machine's.")
    private @Nullable Long memory;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            converter = Zone.class,
            description =
                    "The zone in which instants are taken apart and binned. Default: the workspace's or the system's.")
    private @Nullable ZoneId zone;

    Settings settings() {
        return settings(ZoneId.systemDefault());
    }

    Settings settings(ZoneId usualZone) {
        Settings settings = Settings.defaults();
        settings = threads == null ? settings : settings.withThreads(threads);
        settings = memory == null ? settings : settings.withMemoryBytes(memory);
        return settings.withZone(zone == null ? usualZone : zone);
    }

    static final class Threads implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("[1-9]\\d{0,3}") || Integer.parseInt(text) > MOST_THREADS) {
                throw new TypeConversionException("write a number from 1 to " + MOST_THREADS);
            }
            return Integer.valueOf(text);
        }
    }

    static final class Size implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            var size =
                    Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?([kmgt])(?:i?b)?").matcher(text.toLowerCase(Locale.ROOT));
            double bytes = size.matches()
                    ? Math.scalb(Double.parseDouble(size.group(1)), 10 * ("kmgt".indexOf(size.group(2)) + 1))
                    : 0;
            if (bytes < 1) {
                throw new TypeConversionException("write a size such as 512m or 2g");
            }
            return (long) bytes;
        }
    }

    static final class Zone implements ITypeConverter<ZoneId> {
        @Override
        public ZoneId convert(String text) {
            try {
                return ZoneId.of(text);
            } catch (DateTimeException e) {
                throw new TypeConversionException("write a zone such as UTC or America/New_York");
            }
        }
    }
}
