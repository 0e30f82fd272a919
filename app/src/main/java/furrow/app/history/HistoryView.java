package furrow.app.history;

import furrow.app.look.Controls;
import furrow.app.look.SearchList;
import furrow.app.text.Code;
import furrow.app.text.Words;
import java.util.function.Consumer;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** The searchable list of earlier queries. */
public final class HistoryView {
    private HistoryView() {}

    /** {@code edit} puts a query into the editor. */
    public static Node of(HistoryModel model, Consumer<Code> edit) {
        SearchList<HistoryModel.Entry> list = new SearchList<>(
                "Search the history; Enter adds a query to the editor",
                model.found(),
                model::search,
                entry -> nameOf(entry.code()),
                entry -> entry.outcome() + " · " + entry.time(),
                entry -> edit.accept(entry.code()));
        list.addTool(Controls.iconButton("Clear the history", Feather.TRASH_2, model::clear));
        return Controls.styled(list, "history");
    }

    private static String nameOf(Code script) {
        String title = Words.titleOf(script);
        return title.isEmpty() ? script.text() : title;
    }
}
