package furrow.engine.io.parquet;

import dev.hardwood.metadata.CompressionCodec;
import furrow.engine.column.Pieces;

/** One flat column of one row group: the little of the footer that a table keeps about it. */
record Chunk(long position, long length, long unpackedLength, long rows, CompressionCodec codec, Pieces.Claim claim) {}
