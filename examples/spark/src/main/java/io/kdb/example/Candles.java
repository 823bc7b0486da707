package io.kdb.example;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.date_trunc;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.max_by;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.min_by;
import static org.apache.spark.sql.functions.regexp_replace;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.sum;

import org.apache.spark.SparkConf;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Computes candles of a minute from a table in a lake, and writes them as Parquet with a folder for each symbol. They
 * are the rows that KDB gives for:
 *
 * <pre>
 * SELECT ts, symbol, first(price) AS open, max(price) AS high, min(price) AS low, last(price) AS close,
 *        sum(size) AS volume
 * FROM trades SAMPLE BY 1m
 * </pre>
 */
public final class Candles {
    private Candles() {}

    public static void main(String[] arguments) {
        if (arguments.length != 2) {
            System.err.println("usage: Candles LAKE/TABLE NEW_FOLDER");
            System.exit(2);
        }
        SparkSession spark = SparkSession.builder().config(settings()).getOrCreate();
        try {
            of(spark.read().parquet(arguments[0])).write().partitionBy("symbol").parquet(arguments[1]);
        } finally {
            spark.stop();
        }
    }

    private static Dataset<Row> of(Dataset<Row> trades) {
        return trades.withColumn("place", place())
                .groupBy(date_trunc("minute", col("ts")).as("ts"), col("symbol"))
                .agg(
                        min_by(col("price"), col("place")).as("open"),
                        max("price").as("high"),
                        min("price").as("low"),
                        max_by(col("price"), col("place")).as("close"),
                        sum("size").as("volume"));
    }

    /**
     * A trade's place among those of its symbol. Of trades with equal times, KDB's first is the one that arrived first.
     * Spark keeps no order, but the lake does: rows arrived in the order of their file, and those of {@code data.parquet}
     * before those of {@code data_1.parquet}, {@code data_2.parquet} and so on.
     */
    private static Column place() {
        Column file = regexp_replace(col("_metadata.file_name"), "\\D", "").try_cast("long");
        // The first file has no number, and NULL sorts first.
        return struct(col("ts"), file.as("file"), col("_metadata.row_index"));
    }

    /** Without a cluster, Spark runs in this process and listens only on loopback. */
    private static SparkConf settings() {
        SparkConf settings = new SparkConf()
                .setAppName("Candles")
                .setIfMissing("spark.master", "local[*]")
                .set("spark.sql.session.timeZone", "UTC");
        if (settings.get("spark.master").startsWith("local")) {
            settings.set("spark.driver.host", "127.0.0.1")
                    .set("spark.driver.bindAddress", "127.0.0.1")
                    .set("spark.ui.enabled", "false");
        }
        return settings;
    }
}
