package furrow.app.editor;

import furrow.engine.syntax.Place;
import furrow.engine.syntax.Token;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.jspecify.annotations.Nullable;

/** Gives each stretch of a script its style classes. */
final class Highlighter {
    private Highlighter() {}

    static StyleSpans<Collection<String>> styles(
            List<Token> tokens, List<Integer> brackets, @Nullable Place error, List<Place> highlighted) {
        StyleSpansBuilder<Collection<String>> builder = new StyleSpansBuilder<>();
        builder.add(List.of(), 0);
        int done = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Place place = tokens.get(i).place();
            List<String> classes = new ArrayList<>(List.of("token-" + role(tokens, i)));
            if (brackets.contains(place.start())) {
                classes.add("matched");
            }
            if (error != null && isUnderlined(tokens, i, error)) {
                classes.add("mistake");
            }
            if (covers(highlighted, place.start(), place.end())) {
                classes.add("profiled");
            }
            boolean insideError = error != null && done > error.start() && place.start() < error.end();
            builder.add(
                    insideError
                            ? List.of("mistake")
                            : covers(highlighted, done, place.start()) ? List.of("profiled") : List.of(),
                    place.start() - done);
            builder.add(classes, place.end() - place.start());
            done = place.end();
        }
        return builder.create();
    }

    private static boolean covers(List<Place> places, int start, int end) {
        return places.stream().anyMatch(place -> place.start() <= start && end <= place.end());
    }

    /** An error at the end of a line or of the script has no text of its own, so the word before it is marked. */
    private static boolean isUnderlined(List<Token> tokens, int i, Place error) {
        Place place = tokens.get(i).place();
        if (error.text().isBlank()) {
            return i + 1 < tokens.size() && tokens.get(i + 1).place().start() == error.start();
        }
        return place.start() < error.end() && place.end() > error.start();
    }

    private static String role(List<Token> tokens, int i) {
        Token token = tokens.get(i);
        if (token.kind() == Token.Kind.NAME && tokens.get(i + 1).is("(")) {
            return "function";
        }
        boolean special = token.kind() == Token.Kind.NAME && token.value().matches("\\.[A-Z]+|\\$\\w+");
        return special ? "constant" : token.kind().name().toLowerCase(Locale.ROOT);
    }
}
