package furrow.app.shell;

import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConversionNoticeTest extends WindowFixture {
    @Test
    void theWindowSaysWhatAConversionMadeMissingUntilTheNextQuery() throws IOException {
        dropTrades();
        run("trades[, .(n = as.numeric(c('1', 'n/a', '?', '')))]");
        live.awaitIdle();
        assertThat(get(() -> List.copyOf(live.bench.notices().errors())))
                .containsExactly("line 1: as.numeric(c('1', 'n/a', '?', '')) made 2 values missing, such as \"n/a\"");
        run("trades[, .N]");
        expectRows("4");
        assertThat(get(() -> List.copyOf(live.bench.notices().errors()))).isEmpty();
    }
}
