package furrow.app.chart;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.workspace.StoredFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChartStateTest {
    private static final StoredFile<ChartState> FORMAT = new StoredFile<>(ChartState.class, "chart", 1);

    @TempDir
    Path folder;

    @Test
    void aChartOfAnOlderWorkspaceIsReadWhole() throws IOException {
        Path file = Files.writeString(folder.resolve("old.json"), """
                {"furrow-chart": 1, "kind": "bar", "x": "sym", "y": "price", "measure": "mean", "zoomX": ["1", "2"]}""");
        assertThat(FORMAT.read(file)).isEqualTo(ChartState.NONE.with(draft -> {
            draft.kind = "bar";
            draft.x = "sym";
            draft.y = List.of("price");
            draft.measure = "mean";
            draft.zoom(List.of("1", "2"), List.of());
        }));
    }

    @Test
    void everythingIsKeptAndFollowsRenamedColumns() {
        ChartState state = ChartState.NONE.with(draft -> {
            draft.kind = "area";
            draft.x = "day";
            draft.y = List.of("in", "out");
            draft.per = "week";
            draft.panels = "shop";
            draft.second = "staff";
            draft.stacking = ChartState.GROUPED;
            draft.hidden = List.of("out");
            draft.titles.put(Picture.CHART, "Flows");
            Stream.of(ChartState.Option.values()).forEach(option -> draft.set(option, true));
        });
        Path file = folder.resolve("new.json");
        FORMAT.write(file, state);
        assertThat(FORMAT.read(file)).isEqualTo(state);

        ChartState renamed = state.renamed(name -> name.toUpperCase(Locale.ROOT));
        assertThat(renamed.columns()).containsExactly("DAY", "SHOP", "STAFF", "IN", "OUT");
        assertThat(renamed.hidden()).containsExactly("OUT");
    }
}
