package furrow.engine.regex;

/** Makes a fast attempt, and leaves to a sure finder the rest of each text on which that fails. */
final class QuickFinder implements Finder {
    private final Symbols symbols;
    private final Attempt attempt;
    private final Finder sure;
    private int row;
    private boolean quick;

    QuickFinder(Symbols symbols, Attempt attempt, Finder sure) {
        this.symbols = symbols;
        this.attempt = attempt;
        this.sure = sure;
    }

    @Override
    public void enter(int next) {
        row = next;
        quick = symbols.load(row);
        if (!quick) {
            sure.enter(row);
        }
    }

    @Override
    public boolean find(int from) {
        if (quick) {
            try {
                return attempt.find(symbols, symbols.indexAt(from));
            } catch (Symbols.Spent e) {
                quick = false;
                sure.enter(row);
            }
        }
        return sure.find(from);
    }

    @Override
    public int start(int group) {
        return quick ? symbols.placeOf(attempt.start(group)) : sure.start(group);
    }

    @Override
    public int end(int group) {
        return quick ? symbols.placeOf(attempt.end(group)) : sure.end(group);
    }
}
