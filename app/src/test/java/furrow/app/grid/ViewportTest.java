package furrow.app.grid;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.text.CellFormat;
import furrow.engine.column.DataType;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ViewportTest {
    @Test
    void everyCellOfAnyTableCanBeRevealedAndHit() {
        SplittableRandom random = new SplittableRandom(2);
        for (int trial = 0; trial < 300; trial++) {
            long rows = 1 + (random.nextLong(1L << 50) >> random.nextInt(50));
            List<Heading> headings = random.ints(random.nextInt(1, 400), 2, 40)
                    .mapToObj(width -> new Heading(
                            "c", Outline.Head.plain("c"), CellFormat.of(DataType.TEXT, new String[0]), width, false))
                    .toList();
            int width = random.nextInt(600, 2000);
            int height = random.nextInt(100, 1000);
            Viewport viewport = new Viewport();
            viewport.setFont(7.5, 24);
            viewport.show(new ColumnLayout(headings, Arrangement.NONE), rows);
            viewport.resize(width, height);
            for (int move = 0; move < 50; move++) {
                viewport.scrollBy(random.nextGaussian() * 500, random.nextGaussian() * 500);
                long row = move == 0 ? rows - 1 : random.nextLong(rows);
                int column = random.nextInt(headings.size());
                viewport.revealRow(row);
                viewport.revealColumn(column);

                assertThat(viewport.y(row)).isBetween(viewport.headerHeight(), height - viewport.rowHeight());
                assertThat(viewport.x(column)).isGreaterThanOrEqualTo(viewport.gutterWidth());
                assertThat(viewport.end(column)).isLessThanOrEqualTo(width);
                assertThat(viewport.rowAt(viewport.y(row) + 12)).isEqualTo(row);
                assertThat(viewport.columnAt(viewport.x(column) + 4)).isEqualTo(column);
                assertThat(viewport.visible().hasRow(row) && viewport.visible().hasColumn(column))
                        .isTrue();
            }
        }
    }

    @Test
    void smallScrollsAddUpExactlyFarDownATable() {
        Viewport viewport = new Viewport();
        viewport.show(new ColumnLayout(List.of(), Arrangement.NONE), Long.MAX_VALUE / 2);
        viewport.resize(800, 600);
        viewport.scrollToRow(1L << 60);
        for (int pixel = 0; pixel < 3 * viewport.rowHeight(); pixel++) {
            viewport.scrollBy(0, 1);
        }
        assertThat(viewport.topRow()).isEqualTo((1L << 60) + 3);
    }
}
