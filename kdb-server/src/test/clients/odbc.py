"""psqlODBC lists tables, columns and keys, and reads and writes with parameters."""

import os
import unittest
from datetime import datetime
from decimal import Decimal

import pyodbc

check = unittest.TestCase()
address = "Server={PGHOST};Port={PGPORT};Database={PGDATABASE};Uid={PGUSER}".format_map(os.environ)
connection = pyodbc.connect("Driver={PostgreSQL Unicode};" + address)
cursor = connection.cursor()

views = [(row.table_name, row.table_type) for row in cursor.tables() if row.table_type != "TABLE"]
check.assertEqual(views, [("candles", "MATVIEW"), ("dear", "VIEW"), ("totals", "MATVIEW")])
columns = [(row.column_name, row.type_name) for row in cursor.columns("candles")]
check.assertEqual(columns, [("ts", "timestamptz"), ("sym", "text"), ("high", "float8")])
check.assertEqual([row.column_name for row in cursor.primaryKeys("venues")], ["id"])
check.assertEqual([row.pktable_name for row in cursor.foreignKeys(foreignTable="desks")], ["venues"])
check.assertEqual([(row.index_name, row.column_name) for row in cursor.statistics("venues")], [("venues_pkey", "id")])

row = cursor.execute("SELECT ts, px, qty, fee FROM trades, venues WHERE px < ? AND sym = ?", 11, "AAA").fetchone()
check.assertEqual(tuple(row), (datetime(2026, 9, 14, 10, 0, 5, 123), 10.5, 100, Decimal("0.0025")))
cursor.execute("INSERT INTO trades VALUES (?, ?, ?, ?)", datetime(2026, 9, 15, 9, 0, 1), "É'X", 7.25, None)
connection.commit()
