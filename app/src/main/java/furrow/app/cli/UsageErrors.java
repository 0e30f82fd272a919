package furrow.app.cli;

import furrow.app.text.Visible;
import furrow.engine.error.Addresses;
import furrow.engine.syntax.Secrets;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words a wrong command line without repeating a password from it. */
final class UsageErrors {
    private UsageErrors() {}

    static String message(ParameterException failure, String... arguments) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof UnmatchedArgumentException extra) {
            // It may be the value of --password, or a piece of a script that the shell has split.
            String option = extra.getUnmatched().getFirst().replaceFirst("(?s)^(--[\\w.-]*|-\\w)?.*", "$1");
            message = option.isEmpty()
                    ? "there are too many arguments. Put quotes around a script or a path that has spaces."
                    : "Unknown option: '" + option + "'";
        }
        for (String argument : arguments) {
            message = message.replace(argument, Secrets.hide(argument));
        }
        return Visible.of(Addresses.hideIn(message));
    }
}
