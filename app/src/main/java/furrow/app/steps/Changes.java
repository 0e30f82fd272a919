package furrow.app.steps;

import furrow.app.importer.SourcesModel;
import furrow.app.importer.WatchModel;
import furrow.app.journal.Lineage;
import furrow.app.journal.Recorder;
import furrow.app.tables.Tables;
import furrow.app.work.Activities;
import furrow.app.work.Activity;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.Variable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What every change to the variables goes through: its turn, the session and the journal, the history, and the tabs. */
final class Changes {
    private final Session session;
    private final Tables tables;
    private final SourcesModel sources;
    private final Recorder recorder;
    private final Activities activities;
    private final Notices notices;
    private final Turns turns;
    private final History history;

    /** Background work with the values at hand. It is given the lineage of each variable. */
    interface Work<T> extends BiFunction<Map<String, Lineage>, Maker, T> {}

    /** What some work gave, and what it began from. The maker stays open while this is being delivered. */
    record Outcome<T>(T value, Map<String, Lineage> before, Maker maker) {}

    Changes(
            Session session,
            Tables tables,
            SourcesModel sources,
            Recorder recorder,
            Activities activities,
            Notices notices,
            Turns turns) {
        this.session = session;
        this.tables = tables;
        this.sources = sources;
        this.recorder = recorder;
        this.activities = activities;
        this.notices = notices;
        this.turns = turns;
        history = new History(session, activities::quietly);
    }

    Turns turns() {
        return turns;
    }

    History history() {
        return history;
    }

    /** The lineage of each variable that is not missing. */
    Map<String, Lineage> present() {
        Map<String, Lineage> present = tables.journal().lineages();
        tables.losses().forEach(loss -> present.remove(loss.variable()));
        return present;
    }

    Set<String> tableNames() {
        return tables.variables().stream()
                .filter(variable -> !variable.columns().isEmpty())
                .map(Variable::name)
                .collect(Collectors.toSet());
    }

    /** The variables before a change, which must be followed by {@link #remember} or {@link #end}. */
    Moment begin(String title) {
        return new Moment(title, session, tables, recorder.writes());
    }

    /** The way back from a change to some variables, unless they are as they were. */
    Optional<Moment> end(Moment before, Collection<String> touched) {
        return Optional.of(before)
                .filter(moment -> moment.narrow(touched, tables.journal().lineages()));
    }

    /** Lets a change be undone. */
    void remember(Moment before, Collection<String> touched) {
        end(before, touched).ifPresent(history::add);
    }

    /** Starts work in the turn that the caller has. */
    <T> Activity make(String title, Work<T> work, Consumer<Outcome<T>> done, Consumer<Throwable> failed) {
        Map<String, Lineage> before = present();
        Maker maker = new Maker(session, recorder, Values.of(before.values(), session), history.values());
        return turns.start(
                title,
                monitor -> work.apply(before, maker.watchedBy(monitor)),
                value -> {
                    done.accept(new Outcome<>(value, before, maker));
                    activities.quietly(maker::close);
                },
                failure -> {
                    activities.quietly(maker::close);
                    failed.accept(failure);
                });
    }

    void revise(String title, String table, Work<Map<String, Lineage>> work) {
        revise(title, table, work, () -> {}, notices::report);
    }

    /** In its turn, gives a table, and any that change along, the values that some work makes. That can be undone. */
    void revise(
            String title, String table, Work<Map<String, Lineage>> work, Runnable done, Consumer<Throwable> failed) {
        turns.take(
                () -> make(
                        title,
                        (present, maker) ->
                                present.containsKey(table) ? work.apply(present, maker) : Map.<String, Lineage>of(),
                        outcome -> {
                            notices.errors().clear();
                            Moment before = begin(title);
                            remember(before, commit(outcome));
                            notices.warn(outcome.maker().warnings());
                            tables.tell(table, title + ": done");
                            done.run();
                        },
                        failed),
                failed);
    }

    /** Gives the variables what was made, except any that was closed or read again meanwhile. It tells which. */
    Set<String> commit(Outcome<Map<String, Lineage>> outcome) {
        Map<String, Lineage> made = new LinkedHashMap<>(outcome.value());
        Map<String, Lineage> now = present();
        made.keySet()
                .removeIf(
                        name -> !Objects.equals(now.get(name), outcome.before().get(name)));
        made.values().forEach(value -> outcome.maker().lend(value, session));
        tables.journal().put(made);
        outcome.maker().reads().showIn(sources, made.keySet());
        tables.refresh(made.keySet());
        return made.keySet();
    }

    /** Removes a variable, and notes in the moment before that how its tab and its view come back. */
    void remove(String name, Moment before) {
        Runnable place = tables.placeOf(name);
        Consumer<String> problems = sources.problemsOf(name);
        before.noteRemoval(name, () -> {
            place.run();
            problems.accept(name);
        });
        tables.remove(name);
    }

    void rename(String from, String to) {
        // A follower would go on binding the old name.
        Optional<WatchModel> following = tables.find(from)
                .map(sources::watch)
                .filter(watch -> watch.state().get() == WatchModel.State.FOLLOWING);
        following.ifPresent(WatchModel::stopFollowing);
        sources.problemsOf(from).accept(to);
        tables.rename(from, to);
        following.ifPresent(WatchModel::follow);
    }
}
