package furrow.engine.cache;

import furrow.engine.table.Table;

/** A mapped table, with the notes that its reader stored beside it. */
public record CachedTable(Table table, byte[] notes) {}
