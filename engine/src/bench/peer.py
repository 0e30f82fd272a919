"""Polars as a peer. It answers the lines that ProcessEngine sends, one each."""
import sys
import time
from types import SimpleNamespace

import polars as pl

import tpch

tables = SimpleNamespace()


def names_of(table):
    """The schema itself would bring every value of an enum into Python, which takes longer than a join."""
    return table.select(pl.all().is_null()).collect_schema().names()


def look_up(x, i, key, how):
    """A join with the columns in data.table's order."""
    theirs = [name if name == key else name + "_x" for name in names_of(x)]
    joined = i.join(x.select(pl.nth(k).alias(name) for k, name in enumerate(theirs)), on=key, how=how)
    return joined.select(theirs + [name for name in names_of(i) if name != key])


def mean_before(ticks, bids, length):
    """The mean bid in a time up to each tick, from the running totals at both ends."""
    totals = bids.select("sym", "ts", total=pl.col("bid").cum_sum().over("sym"), n=pl.col("bid").cum_count().over("sym"))
    both = ticks.select("sym", "ts")
    for suffix, back in ("", 0), ("_before", length):
        both = both.with_columns(pl.col("ts") - back).join_asof(totals, on="ts", by="sym", suffix=suffix, check_sortedness=False)
    gain = lambda name: pl.col(name) - pl.col(name + "_before").fill_null(0)
    return both.select("sym", mean=gain("total") / gain("n"))


def numbers(column):
    if column.dtype in (pl.String, pl.Enum):
        column = column.cast(pl.String)
        column = column.str.len_chars() * 16 + column.str.tail(1).cast(pl.Int64, strict=False).fill_null(0)
    elif column.dtype == pl.Datetime:
        column = column.dt.epoch("ms") / 1000
    return column.cast(pl.Float64).fill_nan(None)


def sums(table, ordered, most):
    last = numbers(table[:, -1])
    yield table.height
    for k in range(min(table.width, most)):
        values = numbers(table[:, k])
        yield values.sum()
        yield (values * (pl.int_range(1, table.height + 1, eager=True) if k == ordered else last)).sum()


def encode(names, columns):
    frames = {name: getattr(tables, name).collect() for name in names}
    texts = lambda column: pl.concat(frame[column].unique() for frame in frames.values() if column in frame)
    enums = {column: pl.Enum(texts(column).unique().drop_nulls().sort()) for column in columns}
    for name, frame in frames.items():
        setattr(tables, name + "_text", frame.lazy())
        setattr(tables, name, frame.cast({column: enums[column] for column in columns if column in frame}).lazy())


def read(file, with_times):
    """Polars is faster on doubles than on decimals. TPC-H at scale 10 fits 24 GB only without the columns that no query reads."""
    if file.endswith(".parquet"):
        names = [name for name in pl.read_parquet_schema(file) if name not in tpch.UNREAD]
        column = lambda name: pl.read_parquet(file, columns=[name]).with_columns(pl.col(pl.Decimal).cast(pl.Float64)).rechunk()
        return pl.DataFrame([column(name).to_series() for name in names])
    return pl.read_csv(file, try_parse_dates=with_times == "true")


names = {"pl": pl, "c": pl.col, "tpch": tpch, "tables": tables, "look_up": look_up, "mean_before": mean_before}
answer = None
print("ready", flush=True)
for line in sys.stdin:
    verb, *words = line.rstrip("\n").split("\t")
    if verb == "sums":
        print(*sums(answer, int(words[0]), int(words[1])), flush=True)
        continue
    answer = None
    code = compile(words[0], "question", "eval") if verb == "ask" else None
    start = time.perf_counter()
    if verb == "ask":
        answer = eval(code, names, vars(tables)).collect(engine=words[1])
    elif verb == "load":
        answer = read(words[1], words[2])
    elif verb == "encode":
        encode(words[0].split(), words[1].split())
    else:
        for name in words[0], words[0] + "_text":
            vars(tables).pop(name, None)
    millis = 1000 * (time.perf_counter() - start)
    if verb == "load":
        setattr(tables, words[0], answer.rechunk().lazy())
    print(millis, flush=True)
