CREATE TABLE listed (sym SYMBOL PRIMARY KEY);
CREATE TABLE "my trades" (ts TIMESTAMP, sym SYMBOL REFERENCES listed ON DELETE CASCADE, "order" INT NOT NULL DEFAULT 1,
    fee DECIMAL(8,2) GENERATED ALWAYS AS ("order" * 2) STORED) TIMESERIES(ts) PARTITION BY WEEK KEY ("order") TTL 1 MONTH
    DEDUP UPSERT KEYS(ts, sym);
ALTER TABLE listed RENAME TO securities;
SHOW COLUMNS FROM "my trades";
--> columns: name | type | not_null | default_value | generated | is_time | is_key | is_unique_key
--> ts | TIMESTAMP | true | NULL | NULL | true | false | true
--> sym | SYMBOL | false | NULL | NULL | false | false | true
--> order | INT | true | 1 | NULL | false | true | false
--> fee | DECIMAL(8,2) | false | NULL | "order" * 2 | false | false | false
SHOW CREATE TABLE "my trades";
--> columns: create_sql
--> CREATE TABLE "my trades" (ts TIMESTAMP, sym SYMBOL, "order" INT NOT NULL DEFAULT 1, fee DECIMAL(8, 2) GENERATED ALWAYS AS ("order" * 2) STORED, FOREIGN KEY (sym) REFERENCES securities (sym) ON DELETE CASCADE) TIMESERIES(ts) PARTITION BY WEEK KEY ("order") TTL 1 MONTH DEDUP UPSERT KEYS(ts, sym)
SHOW COLUMNS FROM missing;
--> error: does not exist
