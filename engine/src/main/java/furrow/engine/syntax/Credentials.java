package furrow.engine.syntax;

import furrow.engine.error.Addresses;
import furrow.engine.syntax.Token.Kind;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Finds the passwords in a script: in the arguments of a connection, in the variables that those are made of, and in an
 * address that is assigned. Text anywhere else is data. It works on tokens, since a mistyped script need not parse.
 */
final class Credentials {
    private static final int LONGEST_CALL = 4000;
    private static final List<String> NAMES = List.of("dbconnect", "dbconnection", "dbconn", "connect");
    private static final Pattern CALL =
            Pattern.compile("(?i)[db]{2}[._]?con[\\w\"' ]*\\(|\\((?=[\"' ]*jdbc:.*(?:password|pwd)\\s*=)");
    private static final Pattern PASSWORD = Pattern.compile("(?i)pas+w?[a-z]{0,3}|pwd?");
    private static final Pattern HARMLESS =
            Pattern.compile("(?i)u|ur[li]|address|us(?:e?r?|er.?name)|uid|d|dr\\w*|host|server|port|db.?name|database");

    /** An environment variable that is not set here may be set where a saved query is run. */
    private static final Pattern USUAL_VARIABLE =
            Pattern.compile("[A-Z][A-Z0-9_]*(?:PASSWORD|PASS|PWD|_PW|_SECRET|_TOKEN|_KEY)(?:_[A-Z0-9_]+)?");

    /** The address and the user at the start of a call whose quotes and commas cannot be trusted. */
    private static final Pattern HARMLESS_START =
            Pattern.compile("\\s*(?:url\\s*=\\s*)?[\"'“‘]*([^\\s,\"'”’]*+)[\"'”’]*"
                    + "(?:[\\s,]*(?:user\\s*=\\s*)?[\"'“‘]*[\\w.@-]++(?!\\s*=)[\"'”’]*)?[\\s,]*(?:[\\w.]+\\s*=\\s*)?");

    private final String script;
    private final Phrases phrases;
    private final BitSet found = new BitSet();

    private Credentials(String script) {
        this.script = script;
        phrases = new Phrases(script);
    }

    /** The positions of their characters. */
    static BitSet in(String script) {
        Credentials search = new Credentials(script);
        search.statements();
        for (Token comment : search.phrases.comments()) {
            String text = comment.value().replace('#', ' ');
            search.add(new Credentials(text).statements(), comment.place().start());
            search.add(Addresses.passwordsInProse(text), comment.place().start());
        }
        if (search.phrases.hasStrayQuote()) {
            search.startAfresh();
        }
        return search.found;
    }

    /** After a stray quote, code is taken for text and text for code. */
    private void startAfresh() {
        for (MatchResult line : Pattern.compile(".+").matcher(script).results().toList()) {
            add(new Credentials(line.group()).statements(), line.start());
        }
        for (MatchResult call : CALL.matcher(script).results().toList()) {
            Credentials rest = new Credentials(
                    script.substring(call.end() - 1, Math.min(script.length(), call.end() + LONGEST_CALL)));
            rest.connection(0, 0);
            add(rest.found, call.end() - 1);
        }
    }

    private BitSet statements() {
        for (int at = 0; at < phrases.size(); at++) {
            Token token = phrases.get(at);
            if (token.kind() == Kind.NAME && phrases.get(at + 1).is("(")) {
                call(at);
            } else if (token.value().equals("dbConnect")
                    && (phrases.get(at + 1).is("[") || phrases.get(at + 1).kind() == Kind.STRING)) {
                garbled(token.place().end() + (phrases.get(at + 1).is("[") ? 1 : 0));
            } else if (token.kind() == Kind.NAME && phrases.get(at + 1).is(":")) {
                unquotedAddress(token.place().start());
            }
        }
        for (Phrases.Phrase value : phrases.values()) {
            Phrases.Text text = phrases.text(value);
            if (Addresses.isOne(text.value()) || text.continuesWithPassword()) {
                hidePasswordOf(text);
            }
        }
        return found;
    }

    private void unquotedAddress(int start) {
        String rest = script.substring(start, Math.min(lineEnd(start), start + LONGEST_CALL));
        if (Addresses.isOne(rest)) {
            add(Addresses.passwordIn(rest), start);
        }
    }

    private void call(int at) {
        String name = phrases.get(at).value();
        if (name.equals("do.call")
                && phrases.get(at + 2).value().equals("dbConnect")
                && phrases.get(at + 5).is("(")) {
            connection(at + 5, 0);
            return;
        }
        String plain = name.toLowerCase(Locale.ROOT).replace(".", "").replace("_", "");
        boolean nearly = name.equals("dbConnect")
                || (!phrases.assigns(name) && !Spelling.suggest(plain, NAMES).isEmpty());
        boolean reads = plain.startsWith("db") || name.equals("fread");
        if (!nearly && !reads && !Addresses.isOne(phrases.get(at + 2).value())) {
            return;
        }
        List<Phrases.Phrase> arguments = phrases.arguments(at + 1);
        Phrases.Text first = phrases.text(arguments.getFirst());
        boolean addressed = Addresses.isOne(first.value());
        // A word such as "connect" may name the user's own function, so it takes a second sign.
        if (arguments.stream().anyMatch(part -> PASSWORD.matcher(part.name()).matches())
                ? nearly || addressed
                : nearly && (addressed || plain.matches("(?:db|bd|[db]con).*"))) {
            connection(at + 1, phrases.isPipedInto(at) ? 1 : 0);
        } else if (reads && addressed) {
            hidePasswordOf(first);
        }
    }

    private void connection(int opening, int piped) {
        List<Phrases.Phrase> arguments = phrases.arguments(opening);
        if (!phrases.isWellFormed(opening)) {
            garbled(phrases.get(opening).place().end());
        }
        // As in any call, the unnamed arguments take the places that are left.
        long position = piped
                + arguments.stream()
                        .filter(part -> part.name().matches("u(?:rl?|s\\w*)"))
                        .count();
        for (Phrases.Phrase argument : phrases.beforeFault(arguments)) {
            Phrases.Text text = phrases.text(argument);
            String name = argument.name();
            if (name.isEmpty() ? position++ < 2 : HARMLESS.matcher(name).matches()) {
                hidePasswordOf(text);
            } else if (!text.value().endsWith(".jar")
                    && System.getenv(text.value()) == null
                    && !(name.endsWith("env")
                            && USUAL_VARIABLE.matcher(text.value()).matches())) {
                found.or(text.inScript());
                hideIfUnquoted(argument);
            }
        }
    }

    private void hidePasswordOf(Phrases.Text address) {
        found.or(address.inScript(Addresses.passwordIn(address.value())));
    }

    private void hideIfUnquoted(Phrases.Phrase argument) {
        Token lone = phrases.loneToken(argument);
        if (lone != null
                && (lone.kind() == Kind.NUMBER
                        || (lone.kind() == Kind.NAME
                                && PASSWORD.matcher(argument.name()).matches()
                                && !phrases.assigns(lone.value())))) {
            found.set(lone.place().start(), lone.place().end());
        }
    }

    /** Takes all but the address and the user for a password, up to the line on which the call seems to end. */
    private void garbled(int start) {
        String call = script.substring(start, garbledEnd(start)).replaceFirst("\\)?\\s*$", "");
        MatchResult harmless =
                HARMLESS_START.matcher(call).results().findFirst().orElseThrow();
        found.set(start + harmless.end(), start + call.length());
        // The address ends with its quote, if that is where it should be.
        String address = call.substring(harmless.start(1)).replaceFirst("(?s)[\"'”’]\\s*,.*", "");
        add(Addresses.passwordIn(address), start + harmless.start(1));
    }

    private int garbledEnd(int start) {
        int depth = 1;
        for (int at = start; at < Math.min(script.length(), start + LONGEST_CALL); at++) {
            depth += script.charAt(at) == '(' ? 1 : script.charAt(at) == ')' ? -1 : 0;
            if (depth == 0) {
                return lineEnd(at);
            }
        }
        int end = lineEnd(start);
        while (end < Math.min(script.length(), start + LONGEST_CALL)
                && (script.substring(start - 1, end).matches("(?s).*[,(=]\\s*")
                        || script.substring(end, lineEnd(end + 1)).matches("(?s)\\s*,.*"))) {
            end = lineEnd(end + 1);
        }
        return end;
    }

    private int lineEnd(int from) {
        int end = script.indexOf('\n', from);
        return end < 0 ? script.length() : end;
    }

    private void add(BitSet positions, int offset) {
        positions.stream().forEach(at -> found.set(offset + at));
    }
}
