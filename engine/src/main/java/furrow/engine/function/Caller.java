package furrow.engine.function;

import furrow.engine.group.Groups;
import furrow.engine.io.ImportOptions;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import furrow.engine.value.Planner;
import furrow.engine.value.Value;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** What a built-in may ask of the interpreter that calls it. */
public interface Caller {
    Planner planner();

    ZoneId zone();

    /** The groups of the query in which the call stands, if it stands in one. */
    @Nullable
    Groups frame();

    /** Evaluates in the scope of the call. */
    Value evaluate(Node node);

    /** Evaluates in the scope of the call, with the columns of a table, or the items of a list, in front. */
    Value evaluate(Node node, Value data);

    Value call(Value function, List<Argument> arguments, Place place);

    /** Makes the variable that a node names, if it names one, hold a changed table. */
    void replace(Node variable, Table before, Table after);

    /** Whether this is a trial run, which has tables without rows and only looks for mistakes. */
    boolean isTrial();

    /** Ends a trial run if the value may be different in the real one. */
    void requireKnown(Value value);

    /** Runs a stretch of SQL in the scope of the call. */
    Value sql(Place text);

    void print(Table table);

    Table read(Path file, ImportOptions options);

    FilesAndDatabases filesAndDatabases();

    /** The session's source of random numbers. */
    Random random();

    /** The moment that the whole statement takes for the present. */
    Instant now();
}
