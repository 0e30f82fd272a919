package furrow.engine;

import furrow.engine.task.Tuning;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the cases of {@link TextQueriesTest} on copies of its tables in stores. */
class StoreQueriesTest {
    /** The order of the rows must stay, which only the trades' own date does. */
    private static final String WRITE = """
            for (day in unique(trades$date)) fwrite(trades[date == day], paste0(root, '/trades/date=', day, '/a.parquet'))
            for (k in 0:3) fwrite(quotes[(.I - 1) %/% 100 == k], paste0(root, '/quotes/part=', k, '/a.ftab'))
            for (k in 1:5) fwrite(syms[k], paste0(root, '/syms/part=', k, '/a.', if (k > 2) 'ftab' else 'parquet'))""";

    private static final String READ = """
            trades <- fread(paste0(root, '/trades'))
            quotes <- fread(paste0(root, '/quotes'))[, !'part']
            syms <- fread(paste0(root, '/syms'))[, !'part']""";

    @TempDir
    static Path folder;

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        Settings settings = Sessions.settings(folder.resolve("cache")).withThreads(3);
        try (Session session = Sessions.withTables(settings)) {
            session.setQuoted("root", folder.toString());
            session.run(WRITE).close();
        }
        List<DynamicTest> tests = new ArrayList<>();
        for (TextQueriesTest.Case one : TextQueriesTest.all()) {
            Tuning tuning = Sessions.TUNINGS.get(tests.size() % Sessions.TUNINGS.size());
            tests.add(DynamicTest.dynamicTest(
                    one.title(), () -> TextQueriesTest.check(one, withStores(settings.withTuning(tuning)))));
        }
        return tests.stream();
    }

    private static Session withStores(Settings settings) {
        Session session = new Session(settings);
        session.setQuoted("root", folder.toString());
        session.run(READ).close();
        session.remove("root");
        session.setCurrent("trades");
        return session;
    }
}
