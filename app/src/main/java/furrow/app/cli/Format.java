package furrow.app.cli;

/** The forms in which a table can be printed. All but the first are export formats of the same name. */
enum Format {
    TABLE,
    CSV,
    TSV,
    JSONL,
    ARROW
}
