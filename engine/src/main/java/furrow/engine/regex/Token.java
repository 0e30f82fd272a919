package furrow.engine.regex;

/** A part of a pattern, in RE2's syntax unless RE2 has none for it. */
record Token(Kind kind, String text) {
    enum Kind {
        /** One character of some set. */
        ONE,
        REPEAT,
        LAZY_REPEAT,
        OPEN,
        CLOSE,
        BAR,
        BEGIN,
        /** In PCRE, it also matches before a line break that ends the text. */
        END,
        VERY_END,
        LINE_EDGE,
        /** {@code \b} or {@code \B}. */
        WORD_EDGE,
        /** {@code \<} or {@code \>}. */
        WORD_SIDE
    }

    boolean isRepeatable() {
        return kind == Kind.ONE || kind == Kind.CLOSE;
    }
}
