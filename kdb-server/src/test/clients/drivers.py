"""Reads and writes through the driver that the argument names. The address is in libpq's variables."""

import asyncio
import struct
import sys
import unittest
from contextlib import closing
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal

check = unittest.TestCase()

EVERY_TYPE = "SELECT ts, sym, px, qty, id, fee, lit, ts::date, INTERVAL '90 minutes', ARRAY[sym] FROM trades, venues"
FIRST_TIME = datetime(2026, 9, 14, 10, 0, 5, 123, timezone.utc)
FIRST_ROW = (FIRST_TIME, "AAA", 10.5, 100, 1, Decimal("0.0025"), True, date(2026, 9, 14), timedelta(minutes=90), ["AAA"])
NEW_TRADE = (datetime(2026, 9, 15, 14, 45, 1, tzinfo=timezone(timedelta(hours=5, minutes=45))), "É'X", 7.25, None)


def use(driver, **cursor_options):
    with closing(driver.connect("")) as connection, connection.cursor(**cursor_options) as cursor:
        cursor.execute(EVERY_TYPE + " WHERE ts = %s AND sym = ANY(%s)", (FIRST_TIME, ["AAA", "CCC"]))
        check.assertEqual(cursor.fetchall(), [FIRST_ROW])
        with check.assertRaises(driver.errors.UndefinedTable):
            cursor.execute("SELECT * FROM nothing")
        connection.rollback()
        cursor.executemany("INSERT INTO trades VALUES (%s, %s, %s, %s)", [NEW_TRADE] * 8)
        connection.commit()
        cursor.execute("SELECT DISTINCT * FROM trades WHERE sym = %s", (NEW_TRADE[1],))
        check.assertEqual(cursor.fetchall(), [NEW_TRADE])


async def use_asyncpg(asyncpg):
    connection = await asyncpg.connect()
    rows = await connection.fetch(EVERY_TYPE + " WHERE ts = $1 AND sym = ANY($2)", FIRST_TIME, ["AAA", "CCC"])
    check.assertEqual([tuple(row) for row in rows], [FIRST_ROW])
    with check.assertRaises(asyncpg.UndefinedTableError):
        await connection.fetch("SELECT * FROM nothing")
    async with connection.transaction():
        await connection.executemany("INSERT INTO trades VALUES ($1, $2, $3, $4)", [NEW_TRADE] * 8)
    await connection.close()


module = __import__(sys.argv[1])
if module.__name__ == "asyncpg":
    asyncio.run(use_asyncpg(module))
else:
    use(module)
    if module.__name__ == "psycopg":
        use(module, binary=True)
        # psycopg has no reader for an int2vector, and gives its bytes: an array of one int2 (oid 21) that starts at 0.
        with module.connect("") as link:
            vector = link.execute("SELECT indkey FROM pg_index", binary=True).fetchone()[0]
        check.assertEqual(struct.unpack(">6ih", vector), (1, 0, 21, 1, 0, 2, 1))
