package furrow.app.journal;

import java.nio.file.Path;

/** What the journal needs on disk beside its steps. Any thread but the window's may call it. */
public interface Safekeeping {
    /** The folder for rows that no step can make again. */
    Path folder();

    /** Notes the version of a file that Furrow wrote while steps were reading it. */
    void noteRewritten(String version);

    boolean wasRewritten(String version);
}
