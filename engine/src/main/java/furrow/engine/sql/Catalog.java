package furrow.engine.sql;

import furrow.engine.plan.Composer;
import furrow.engine.plan.Plan;
import furrow.engine.table.Table;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.Map;

/** What SQL can name, as the script that runs it sees that. */
public interface Catalog {
    Composer composer();

    /** The names of all variables, and {@code DT} if there is a current table. */
    List<String> names();

    /** The table of one of those names. */
    Plan table(String name);

    /** The single value of one of those names. */
    Vector value(String name);

    /** A file, a folder or a pattern, read with arguments of {@code fread}. */
    Plan file(String path, Map<String, List<String>> options);

    /** Runs a plan now, because what comes next depends on its rows. */
    Table rows(Plan plan);
}
