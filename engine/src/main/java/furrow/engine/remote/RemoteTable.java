package furrow.engine.remote;

import static java.util.Objects.requireNonNull;

import furrow.engine.cache.Cache;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.database.ColumnKind;
import furrow.engine.database.Database;
import furrow.engine.database.Fetch;
import furrow.engine.database.Product;
import furrow.engine.database.TableName;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Deferred;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.Select;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Rows on a server, and the query that would fetch them. */
public final class RemoteTable extends Deferred {
    /** The most rows that are fetched without being asked for. */
    public static final long MOST_PULLED = 1_000_000;

    private static final Pattern UNHELD = Pattern.compile("(?s)boolean.*?(-?[iI]nfinity|NaN|24:00:00)");

    static {
        // jOOQ would print a banner and a tip.
        System.setProperty("org.jooq.no-logo", "true");
        System.setProperty("org.jooq.no-tips", "true");
    }

    private final Database database;
    private final boolean holdsUnicode;
    private final Cache cache;
    private final List<String> names;
    private final Relation relation;

    private RemoteTable(Database database, boolean holdsUnicode, Cache cache, List<String> names, Relation relation) {
        this.database = database;
        this.holdsUnicode = holdsUnicode;
        this.cache = cache;
        this.names = names;
        this.relation = relation;
    }

    public static RemoteTable open(Database database, String name, Cache cache, Job job) {
        if (!database.product().runsQueries()) {
            throw FurrowException.value(
                    "dbTable works with PostgreSQL and Trino. For other databases, use dbGetQuery.");
        }
        org.jooq.Table<?> source = DSL.table(DSL.name(TableName.parts(name))).as("t");
        List<ColumnKind> kinds = fetch(
                        database, DSL.select(DSL.asterisk()).from(source).where(DSL.falseCondition()))
                .columns(job);
        Relation relation = new Relation(
                kinds.stream().map(kind -> column(kind, database.product())).toList(),
                source,
                DSL.noCondition(),
                List.of());
        boolean holdsUnicode = database.product() != Product.POSTGRESQL
                || new Fetch(database, "select cast(current_setting('server_encoding') = 'UTF8' as integer)", List.of())
                                .number(job)
                        == 1;
        return new RemoteTable(
                database,
                holdsUnicode,
                cache,
                kinds.stream().map(ColumnKind::name).toList(),
                relation);
    }

    /** The server must compute with just the values that Furrow would read. */
    private static Sql column(ColumnKind kind, Product product) {
        DataType type = requireNonNull(kind.type());
        Field<?> field = DSL.field(DSL.name("t", kind.name()));
        Sql raw = new Sql(field, type, Quirk.NONE);
        if (kind.sqlType().matches("float4|real")) {
            // As JavaValues.widen does it.
            return Sql.of(
                    type,
                    "case when {0} = floor({0}) and abs({0}) <= 2147483648 then {0} else {1} end",
                    raw.as(type),
                    Sql.of(type, "cast({0} as varchar)", raw).as(type));
        }
        if (kind.sqlType().matches("char(\\(.*)?")) {
            return Sql.of(type, "cast({0} as varchar)", raw);
        }
        if (type.isText() && !kind.sqlType().matches("text|name|bpchar|varchar(\\(.*)?")) {
            return new Sql(field, type, Quirk.OPAQUE);
        }
        return product != Product.POSTGRESQL
                ? raw
                : new Sql(
                        field,
                        type,
                        switch (type.kind()) {
                            case TEXT -> kind.sqlType().equals("bpchar") ? Quirk.PADDED : Quirk.COLLATED;
                            case DATE, CLOCK, INSTANT -> Quirk.INFINITE_TIMES;
                            case DECIMAL -> Quirk.NOT_NUMBERS;
                            case TIME -> Quirk.END_OF_DAY;
                            default -> Quirk.NONE;
                        });
    }

    public Database database() {
        return database;
    }

    /** Whether the server can be sent any text. */
    public boolean holdsUnicode() {
        return holdsUnicode;
    }

    public Relation relation() {
        return relation;
    }

    public RemoteTable with(List<String> newNames, Relation newRelation) {
        return new RemoteTable(database, holdsUnicode, cache, newNames, newRelation);
    }

    private RemoteTable head(long rows) {
        return with(names, relation.limit(0, rows));
    }

    /** The names and types, without rows. */
    public Table header() {
        return new Table(
                names,
                relation.columns().stream()
                        .<Column>map(
                                column -> ConstantColumn.missing(column.type()).repeated(0))
                        .toList());
    }

    private long count(Job job) {
        return run(DSL.selectCount().from(relation.source()).where(relation.where()), fetch -> fetch.number(job), job);
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public Table load(Job job, @Nullable String reason) {
        try (Job.Step step = job.step("fetch")) {
            if (reason != null) {
                step.note(reason);
                requireFew(job, reason);
            }
            return new Table(
                    names,
                    run(relation.select(), fetch -> fetch.named(names, cache, job), job)
                            .columns());
        }
    }

    /** Fetches only some columns. The others are missing throughout. */
    public Table load(BitSet used, Job job, @Nullable String reason) {
        List<Integer> positions =
                used.isEmpty() ? List.of(0) : used.stream().boxed().toList();
        Table fetched = with(
                        positions.stream().map(names::get).toList(),
                        relation.project(
                                positions.stream().map(relation.columns()::get).toList()))
                .load(job, reason);
        List<Column> columns = new ArrayList<>();
        relation.columns()
                .forEach(column ->
                        columns.add(ConstantColumn.missing(column.type()).repeated(fetched.rows())));
        for (int k = 0; k < positions.size(); k++) {
            columns.set(positions.get(k), fetched.column(k));
        }
        return new Table(names, columns);
    }

    private void requireFew(Job job, String reason) {
        Relation unordered = relation.unordered().project(List.of(Sql.of(DataType.INTEGER, "1")));
        if (with(List.of(""), unordered).head(MOST_PULLED + 1).count(job) > MOST_PULLED) {
            throw FurrowException.limit(reason + ", so more than 1,000,000 rows would have to be fetched."
                    + " Filter or aggregate on the server first, or fetch them all with copy().");
        }
    }

    @Override
    protected Table first(int rows, Job job) {
        return head(rows).load(job, null);
    }

    @Override
    public String describe() {
        return "a remote table";
    }

    /** A query that meets a value which Furrow takes for missing is run once more, after a warning. */
    private <T> T run(Select<?> query, Function<Fetch, T> reader, Job job) {
        Fetch fetch = fetch(database, query);
        try {
            return reader.apply(fetch);
        } catch (FurrowException e) {
            Matcher unheld = UNHELD.matcher(e.getMessage());
            if (!fetch.sql().contains(Quirk.TRIPWIRE) || !unheld.find()) {
                throw e;
            }
            job.monitor()
                    .losses()
                    .warn("a column of the remote table holds " + unheld.group(1) + ", which counts as missing."
                            + " To give it a value, fetch the rows with dbGetQuery and a CASE.");
            return reader.apply(new Fetch(database, fetch.sql().replace(Quirk.TRIPWIRE, "false"), fetch.parameters()));
        }
    }

    private static Fetch fetch(Database database, Select<?> query) {
        DSLContext dialect = DSL.using(database.product() == Product.TRINO ? SQLDialect.TRINO : SQLDialect.POSTGRES);
        return new Fetch(database, dialect.render(query), dialect.extractBindValues(query));
    }
}
