"""pyarrow and Polars as writers and readers of Furrow's stores, for StorePeersTest and ParquetOutputTest."""

import datetime as dt
import os
import sys
from decimal import Decimal

import polars as pl
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq

MOMENTS = [1709562600, None, 0, -86400]
EVERYDAY = {
    "id": pa.array([3, 1, 4, 2], pa.int32()),
    "f32": pa.array([1.1, None, 7.038531e-26, -0.0], pa.float32()),
    "f64": pa.array([float("nan"), None, float("-inf"), 0.1]),
    "i8": pa.array([-128, None, 127, 0], pa.int8()),
    "u8": pa.array([255, None, 1, 0], pa.uint8()),
    "u32": pa.array([2**32 - 1, None, 1, 0], pa.uint32()),
    "u64": pa.array([2**64 - 1, None, 1, 0], pa.uint64()),
    "flag": pa.array([True, None, False, True]),
    "zoned": pa.array(MOMENTS, pa.timestamp("ns", "America/New_York")),
    "clock": pa.array(MOMENTS, pa.timestamp("ms")),
    "day": pa.array([0, None, 19786, -1], pa.date32()),
    "time": pa.array([0, None, 86399999999, 1], pa.time64("us")),
    "held": pa.array(MOMENTS, pa.duration("us")),
    "small": pa.array([Decimal("-1.25"), None, Decimal("99999.99"), Decimal(0)], pa.decimal128(7, 2)),
    "large": pa.array([Decimal(10**27), None, Decimal("-0.5"), Decimal(0)], pa.decimal128(38, 10)),
    "text": pa.array(["é", None, "0xff", ""]),
    "bytes": pa.array([b"\xff\0", None, b"0xff", b""]),
    "kind": pa.array(["b", None, "a", "b"]).dictionary_encode(),
    "none": pa.nulls(4),
    "no text": pa.nulls(4, pa.string()),
    "no.decimal": pa.nulls(4, pa.decimal128(9, 3)),
}
RARE = {
    "f16": pa.array([15872, None, 0, 49152], pa.uint16()).view(pa.float16()),
    "fixed": pa.array([b"\xff\0a", None, b"abc", b"\0\0\0"], pa.binary(3)),
    "seconds": pa.array(MOMENTS, pa.timestamp("s", "Asia/Kolkata")),
    "long": pa.array(["a", None, "b", "c"], pa.large_string()),
}


def write(folder):
    table = pa.table(EVERYDAY | RARE)
    required = pa.field("id", pa.int32(), False, {"PARQUET:field_id": "7", "unit": "row"})
    notes = {"pandas": '{"index_columns": [], "columns": []}', "source": "feed"}
    table = table.cast(table.schema.set(0, required).with_metadata(notes))
    claim = [pq.SortingColumn(table.column_names.index("none"))]
    pq.write_table(table, folder + "/pyarrow.parquet", row_group_size=3, compression="zstd", sorting_columns=claim)
    pq.write_table(table.slice(0, 0), folder + "/empty.parquet")
    pq.write_table(table.drop_columns("held"), folder + "/spark.parquet", use_deprecated_int96_timestamps=True)
    side = pl.Series("side", ["buy", None, "sell", "buy"], pl.Enum(["sell", "buy"]))
    unused = pl.Series("unused", [None] * 4, pl.Categorical)
    pl.from_arrow(pa.table(EVERYDAY)).with_columns(side, unused).write_parquet(folder + "/polars.parquet")


def alike(ours, theirs):
    expected = pq.read_table(theirs)
    found = pq.read_table(ours, page_checksum_verification=True).cast(expected.schema)
    print(found.equals(expected), pl.read_parquet(ours).equals(pl.read_parquet(theirs)))


def begin(folder):
    table = pa.table({
        "day": [dt.date(2024, 3, 4)],
        "id": pa.array([1], pa.int32()),
        "px": pa.array([1.1], pa.float32()),
        "ts": pa.array([0], pa.timestamp("us", "America/New_York")),
        "held": pa.array([1], pa.duration("ms")),
        "fee": pa.array([Decimal("0.25")], pa.decimal128(7, 2)),
        "side": pa.array(["buy"]).cast(pa.dictionary(pa.int8(), pa.string())),
    })
    pq.write_to_dataset(table, folder + "/pyarrow", ["day"])
    frame = pl.from_arrow(table).cast({"side": pl.String}).cast({"side": pl.Enum(["sell", "buy"])})
    frame.write_parquet(folder + "/polars", partition_by="day")


def files(folder):
    """All that both can tell of each file, apart from the order of its rows and Furrow's note of that."""
    for name in sorted(os.listdir(folder)):
        path = os.path.join(folder, name)
        file = pq.ParquetFile(path)
        table = file.read().sort_by("id")
        notes = sorted(note for note in (file.metadata.metadata or {}).items() if note[0] != b"furrow.key")
        print(name, str(file.schema).split("\n", 1)[1], notes)
        for field, column in zip(table.schema, table.columns):
            exact = column.cast(pa.int64()) if pa.types.is_temporal(field.type) and field.type.bit_width == 64 else column
            print(field, field.metadata, exact.to_pylist() if field.name != "f16" else column)
        frame = pl.read_parquet(path).sort("id")
        print(frame.schema, [(column.to_physical() if column.dtype.is_temporal() else column).to_list() for column in frame])


def orders(folder):
    for name in sorted(os.listdir(folder)):
        file = pq.ParquetFile(os.path.join(folder, name))
        claims = [file.metadata.row_group(k).sorting_columns for k in range(file.num_row_groups)]
        print(name, file.read(["id"])["id"].to_pylist(), any(claims))


def stores(column, *folders):
    """A column of each store, if all ways of reading agree on it and all files have one schema."""
    for folder in folders:
        schemas = [pq.read_schema(path) for path in ds.dataset(folder).files]
        assert all(schema.equals(schemas[0]) for schema in schemas), schemas
        readings = [pl.read_parquet(folder)[column].to_list(), ds.dataset(folder).to_table()[column].to_pylist()]
        if not folder.endswith("polars"):
            readings.append(pq.read_table(folder)[column].to_pylist())
            readings.append(ds.dataset(folder, partitioning="hive").to_table()[column].to_pylist())
        assert all(reading == readings[0] for reading in readings), readings
        print(readings[0])


def keys(*folders):
    for folder in folders:
        for reading in pq.read_table(folder)["k"].to_pylist(), pl.read_parquet(folder)["k"].to_list():
            print(*sorted(map(str, reading)))


globals()[sys.argv[1]](*sys.argv[2:])
