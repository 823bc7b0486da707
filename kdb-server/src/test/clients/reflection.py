"""SQLAlchemy finds the tables, views, columns and keys, and then uses them."""

import unittest

import sqlalchemy as sa

check = unittest.TestCase()
engine = sa.create_engine("postgresql+psycopg2://")
inspector = sa.inspect(engine)


def columns(name):
    return [(column["name"], column["type"].compile(engine.dialect)) for column in inspector.get_columns(name)]


# SQLAlchemy 2 lists materialized views apart from the others.
materialized = inspector.get_materialized_view_names() if hasattr(inspector, "get_materialized_view_names") else []
check.assertCountEqual(inspector.get_view_names() + materialized, ["candles", "dear", "totals"])
check.assertCountEqual(inspector.get_table_names(), ["desks", "trades", "venues"])
check.assertEqual(inspector.get_schema_names(), ["information_schema", "public"])
check.assertEqual(inspector.get_view_definition("dear"), "SELECT sym, px FROM trades WHERE px > 10;")
check.assertFalse(inspector.has_table("nothing"))

check.assertEqual(columns("candles"), [("ts", "TIMESTAMP WITH TIME ZONE"), ("sym", "TEXT"), ("high", "DOUBLE PRECISION")])
check.assertEqual(columns("totals"), [("n", "BIGINT")])
check.assertEqual(columns("venues"), [("id", "INTEGER"), ("fee", "NUMERIC(8, 4)"), ("lit", "BOOLEAN")])
check.assertEqual(inspector.get_pk_constraint("venues")["constrained_columns"], ["id"])

schema = sa.MetaData()
schema.reflect(engine, views=True)
desks, venues, candles = (schema.tables[name] for name in ("desks", "venues", "candles"))
with engine.begin() as connection:
    connection.execute(desks.insert(), {"name": "rates", "venue": 1})
    # The join has no condition of its own: it follows the reflected foreign key.
    joined = sa.select(desks.c.name, venues.c.lit).select_from(desks.join(venues))
    check.assertEqual(connection.execute(joined).all(), [("rates", True)])
    check.assertEqual(connection.scalar(sa.select(candles.c.high).where(candles.c.sym == "AAA")), 12)
