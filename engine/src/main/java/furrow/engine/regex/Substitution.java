package furrow.engine.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** What {@code sub} and {@code gsub} write in place of a match. */
public final class Substitution {
    private static final int NO_GROUP = -1;

    private final Regex regex;
    private final List<Part> parts = new ArrayList<>();

    /** Some text, and then a group in capitals (U), small letters (L) or as it is (E). */
    private record Part(TextBuffer text, int group, char letterCase) {}

    /** Unless the template is {@code fixed}, a backslash and a digit stand for a group. */
    public Substitution(Regex regex, String template, boolean fixed, boolean perl) {
        this.regex = regex;
        StringBuilder text = new StringBuilder();
        char letterCase = 'E';
        for (int at = 0; at < template.length(); at++) {
            boolean escaped = !fixed && template.charAt(at) == '\\';
            if (escaped && at + 1 == template.length()) {
                break;
            }
            char c = template.charAt(escaped ? ++at : at);
            if (escaped && perl && "ULE".indexOf(c) >= 0) {
                letterCase = c;
            } else if (!escaped || c < '0' || c > '9') {
                text.append(c);
            } else if (c == '0') {
                throw FurrowException.type(
                        "R has no group \\\\0. For the whole match, put the pattern in parentheses and write \\\\1.");
            } else if (c - '0' <= regex.groupCount()) {
                addPart(text, c - '0', letterCase);
            }
        }
        addPart(text, NO_GROUP, letterCase);
    }

    private void addPart(StringBuilder text, int group, char letterCase) {
        parts.add(new Part(new TextBuffer(), group, letterCase));
        parts.getLast().text.add(text.toString());
        text.setLength(0);
    }

    /** Adds each text to the results, with its first match or all of them replaced. */
    public void apply(TextBuffer texts, boolean all, TextBuffer results, Monitor monitor) {
        Finder finder = regex.finder(texts, parts.stream().anyMatch(part -> part.group > 0), monitor);
        byte[] bytes = texts.bytes();
        for (int row = 0; row < texts.size(); row++) {
            finder.enter(row);
            int done = texts.start(row);
            int end = texts.end(row);
            boolean first = true;
            for (int from = done; from <= end && (all || first) && finder.find(from); first = false) {
                int start = finder.start(0);
                from = finder.end(0);
                // As in R, an empty match does not count right after another match.
                if (first || from > done) {
                    results.append(bytes, done, start);
                    write(finder, bytes, results);
                    done = from;
                }
                from = from > start ? from : texts.nextCharacter(from, end);
            }
            results.add(bytes, done, end);
        }
    }

    private void write(Finder match, byte[] bytes, TextBuffer results) {
        for (int k = 0; k < parts.size(); k++) {
            Part part = parts.get(k);
            results.append(part.text.bytes(), 0, part.text.end(0));
            int start = part.group == NO_GROUP ? -1 : match.start(part.group);
            if (start >= 0 && part.letterCase == 'E') {
                results.append(bytes, start, match.end(part.group));
            } else if (start >= 0) {
                String group = new String(bytes, start, match.end(part.group) - start, UTF_8);
                IntUnaryOperator mapping = part.letterCase == 'U' ? Character::toUpperCase : Character::toLowerCase;
                int[] characters = group.codePoints().map(mapping).toArray();
                byte[] changed = new String(characters, 0, characters.length).getBytes(UTF_8);
                results.append(changed, 0, changed.length);
            }
        }
    }
}
