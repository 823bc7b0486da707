import io.kdb.api.*;

void main() {
    try (Database db = Database.open(Path.of("market")); Session session = db.session()) {
        session.execute("CREATE TABLE IF NOT EXISTS prices (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts)");
        session.execute("INSERT INTO prices VALUES (now(), ?, ?)", "VOLT", 20.5);
        Result last = session.execute("SELECT sym, px FROM prices LATEST ON ts PARTITION BY sym");
        while (last.next()) IO.println(last.getString(0) + " " + last.getDouble(1));
    }
}
