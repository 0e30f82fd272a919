package furrow.app.clean;

import furrow.app.steps.Edit;
import furrow.app.text.TextRows;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a form's answers would do.
 *
 * @param edit null if they cannot be applied as they are
 */
public record Outcome(@Nullable Edit edit, List<Remark> remarks, TextRows sample) {

    /** One sentence about it. */
    public record Remark(Tone tone, String text) {
        static Remark fact(String text) {
            return new Remark(Tone.FACT, text);
        }

        static Remark warning(String text) {
            return new Remark(Tone.WARNING, text);
        }
    }

    /** A warning must have been on the screen before the change is made. */
    public enum Tone {
        FACT,
        WARNING,
        MISTAKE
    }

    static Outcome asking(String question) {
        return new Outcome(null, List.of(Remark.fact(question)), TextRows.NONE);
    }

    static Outcome refusing(String reason) {
        return new Outcome(null, List.of(new Remark(Tone.MISTAKE, reason)), TextRows.NONE);
    }

    Outcome warningOf(List<String> warnings) {
        return new Outcome(
                edit,
                Stream.concat(remarks.stream(), warnings.stream().map(Remark::warning))
                        .toList(),
                sample);
    }

    boolean warns() {
        return remarks.stream().anyMatch(remark -> remark.tone != Tone.FACT);
    }
}
