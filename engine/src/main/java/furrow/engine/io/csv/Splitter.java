package furrow.engine.io.csv;

import furrow.engine.error.FurrowException;
import furrow.engine.io.FileErrors;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.OpenQuote;

/** Loads and splits rows that start at a known place, however long the last one is, and words what goes wrong. */
record Splitter(ImportRequest request, Source source, Window window, Tokenizer tokens) {
    private static final int LONGEST_ROW = 64 << 20;

    /** Splits the rows that start in a range of the source. It first loads this much more than the range. */
    Tokenizer.Outcome split(long from, long until, int overhang, long mostRows) {
        int range = (int) (Math.min(until, source.end()) - from);
        for (long extra = overhang; ; extra = Math.min(8 * extra, LONGEST_ROW)) {
            request.job().monitor().checkCancelled();
            window.load(from, (int) (range + extra));
            Tokenizer.Outcome outcome = tokens.split(0, range, mostRows);
            if (outcome != Tokenizer.Outcome.NEEDS_MORE_TEXT || extra >= LONGEST_ROW) {
                return outcome;
            }
        }
    }

    /** Refuses the file unless splitting, which began on the given line, went well. */
    void require(Tokenizer.Outcome outcome, long firstLine) {
        if (outcome != Tokenizer.Outcome.DONE) {
            throw failure(outcome, firstLine + tokens.lines);
        }
    }

    private FurrowException failure(Tokenizer.Outcome outcome, long number) {
        String line = "line " + number;
        String advice = " If its quotes are plain text, use fread(file, quote = \"\").";
        return switch (outcome) {
            case TOO_MANY_COLUMNS ->
                FileErrors.pastLimit(request.file(), line + " has more than 100,000 columns, which is the limit");
            case QUOTE_NEVER_CLOSES ->
                new OpenQuote(
                        FileErrors.cannotRead(
                                request.file(),
                                "a quote on " + line + " is never closed. The file may be cut short." + advice),
                        number);
            default ->
                FileErrors.pastLimit(
                        request.file(),
                        "the row on " + line + " is longer than 64 MB, which is the limit. A quote may be left open."
                                + advice);
        };
    }
}
