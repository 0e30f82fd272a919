package furrow.app.clean;

/** Words for the user, and what a query has in their place. */
record Option(String label, String code) {
    @Override
    public String toString() {
        return label;
    }
}
