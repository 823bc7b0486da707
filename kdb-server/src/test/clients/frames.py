"""pandas reads a view and a table, and writes a table that reads back the same."""

import unittest

import pandas as pd
import sqlalchemy as sa

check = unittest.TestCase()
engine = sa.create_engine("postgresql+psycopg2://")

candles = pd.read_sql("SELECT * FROM candles WHERE high > %(least)s", engine, params={"least": 10})
check.assertEqual(candles.values.tolist(), [[pd.Timestamp("2026-09-14T10:00Z"), "AAA", 12]])

trades = pd.read_sql_table("trades", engine)
for if_exists in ("fail", "replace"):
    trades.to_sql("copied", engine, index=False, if_exists=if_exists)
    pd.testing.assert_frame_equal(pd.read_sql("copied", engine), trades)
trades.to_sql("copied", engine, index=False, if_exists="append", method="multi")
