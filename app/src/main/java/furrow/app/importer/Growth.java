package furrow.app.importer;

import furrow.app.journal.Step;
import furrow.engine.Session;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The rows that a followed file now has, for its table's steps to run on.
 *
 * @param source the step that stands for those rows
 * @param rows a session that holds them under the table's name
 * @param wanted whether the table still follows that file
 * @param done is called unless a step fails, also if the work gave way to the user's
 */
public record Growth(
        Step.Source source, Session rows, BooleanSupplier wanted, Runnable done, Consumer<Throwable> failed) {}
