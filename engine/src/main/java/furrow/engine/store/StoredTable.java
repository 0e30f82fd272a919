package furrow.engine.store;

import furrow.engine.table.Table;

/** A mapped table, with the notes that its reader stored beside it. */
public record StoredTable(Table table, byte[] notes) {}
