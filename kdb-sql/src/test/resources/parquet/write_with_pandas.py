"""Writes the files in pandas/. Run it in this folder, with pandas and pyarrow installed."""

import datetime
import decimal
import os
import shutil

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

shutil.rmtree("pandas", ignore_errors=True)
os.mkdir("pandas")
os.chdir("pandas")

times = pd.to_datetime(["2026-09-10 09:30:00.123456789", "2026-09-10 09:30:01.000000000"])
pd.DataFrame(
    {
        "seen": times,
        "venue": pd.Categorical(["a venue with a very long name", None]),
        "note": ["a note that is too long for a symbol", ""],
        "Last Price": [1.5, np.nan],
        "size": pd.array([None, 7], dtype="Int64"),
        "half": np.array([0.5, -2], dtype="float16"),
        "nothing": [None, None],
    },
    index=pd.DatetimeIndex(times, name="ts").tz_localize("America/New_York"),
).to_parquet("frame.parquet")

pd.DataFrame({"px": [1.5, 2.5]}, index=times).to_parquet("unnamed_index.parquet")
pd.DataFrame({"px": [1.5, 2.5]}, index=pd.RangeIndex(10, 20, 5, name="id")).to_parquet("range_index.parquet")

# Version 2 pages of 16 rows, in two row groups, with each encoding. Every third row is NULL, and so is a whole page.
rows = [None if i % 3 == 1 or 16 <= i < 32 else i for i in range(60)]


def column(value, type):
    return pa.array([None if i is None else value(i) for i in rows], type)


table = pa.table(
    {
        "delta": column(lambda i: -(i**5), pa.int64()),
        "split": column(lambda i: i / 4, pa.float32()),
        "lengths": column(lambda i: f"text {i}", pa.string()),
        "prefixes": column(lambda i: f"prefix {i}", pa.string()),
        "flag": column(lambda i: i % 2 == 0, pa.bool_()),
        "money": column(lambda i: decimal.Decimal(-i) / 100, pa.decimal128(9, 2)),
        "label": column(lambda i: f"a label that is rather long {i}", pa.string()).dictionary_encode(),
        "millis": column(lambda i: datetime.datetime(1969, 12, 31, 23, 59, i), pa.timestamp("ms", "UTC")),
    }
).append_column(pa.field("required", pa.int32(), nullable=False), pa.array(range(60), pa.int32()))
pq.write_table(
    table,
    "pages_v2.parquet",
    data_page_version="2.0",
    row_group_size=48,
    max_rows_per_page=16,
    compression="zstd",
    write_page_checksum=True,
    use_dictionary=["label"],
    column_encoding={
        "delta": "DELTA_BINARY_PACKED",
        "split": "BYTE_STREAM_SPLIT",
        "lengths": "DELTA_LENGTH_BYTE_ARRAY",
        "prefixes": "DELTA_BYTE_ARRAY",
    },
)

wide = pa.array([decimal.Decimal(1), decimal.Decimal(10**40)], pa.decimal256(50, 0))
pq.write_table(pa.table({"wide": wide}), "wide_decimal.parquet")

repeats = pa.DictionaryArray.from_arrays([0] * 5000, ["x" * 1_000_000])
pq.write_table(pa.table({"text": repeats}), "long_repeats.parquet", compression="zstd", write_statistics=False)
