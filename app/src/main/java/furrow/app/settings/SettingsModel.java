package furrow.app.settings;

import furrow.app.text.Figures;
import furrow.app.work.Activities;
import furrow.app.workspace.Home;
import furrow.app.workspace.Kept;
import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.syntax.Language;
import java.time.ZoneId;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The preferences, which are stored and handed to the session as they change. */
public final class SettingsModel {
    private final Session session;
    private final Settings defaults;
    private final Activities activities;
    private final Runnable clearSummaries;
    private final Kept<Preferences> kept;
    private final ObjectProperty<Preferences> preferences = new SimpleObjectProperty<>(Preferences.DEFAULT);
    private final ObservableValue<Language> language = preferences.map(Preferences::language);
    private final StringProperty cacheUse = new SimpleStringProperty("");

    /** It waits for the stored preferences, so that the window opens in its theme. */
    public SettingsModel(
            Session session, Home home, Activities activities, Runnable clearSummaries, Consumer<Throwable> failed) {
        this.clearSummaries = clearSummaries;
        this.session = session;
        this.activities = activities;
        defaults = session.settings();
        kept = new Kept<>(home, "settings", Preferences.class, Preferences.DEFAULT, failed);
        preferences.set(kept.load().join());
        session.configure(preferences.get().over(defaults));
    }

    public ReadOnlyObjectProperty<Preferences> preferences() {
        return preferences;
    }

    public ObservableValue<Language> language() {
        return language;
    }

    public void setLanguage(Language chosen) {
        change(old -> old.withLanguage(chosen));
    }

    /** The zone of a new workspace. */
    public ZoneId defaultZone() {
        return preferences.get().over(defaults).zone();
    }

    /** The session keeps its zone, which is that of the open workspace. */
    public void change(UnaryOperator<Preferences> change) {
        Preferences changed = change.apply(preferences.get());
        if (!changed.equals(preferences.get())) {
            preferences.set(changed);
            session.configure(changed.over(defaults).withZone(session.settings().zone()));
            kept.change(change);
        }
    }

    Settings defaults() {
        return defaults;
    }

    ZoneId zone() {
        return session.settings().zone();
    }

    /** How much the cache holds, as of {@link #measureCache}. */
    ReadOnlyStringProperty cacheUse() {
        return cacheUse;
    }

    void measureCache() {
        activities.quietly(() -> {
            String use = Figures.bytes(session.cache().bytes()) + " in use";
            activities.window().execute(() -> cacheUse.set(use));
        });
    }

    public void clearCache() {
        activities.quietly(() -> {
            session.cache().clear();
            clearSummaries.run();
            measureCache();
        });
    }
}
