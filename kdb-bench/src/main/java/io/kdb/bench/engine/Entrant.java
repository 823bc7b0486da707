package io.kdb.bench.engine;

import io.kdb.bench.data.Market;
import java.nio.file.Files;
import java.nio.file.Path;

/** A product that takes part in a run: loaded and ready, or broken. */
public sealed interface Entrant {
    Product product();

    /** It holds the market, whose trades took {@code tradeBytes} on disk when they had been loaded. */
    record Ready(Product product, Engine engine, long tradeBytes) implements Entrant {}

    /** It could not be started or loaded. */
    record Broken(Product product, Throwable cause) implements Entrant {}

    /** Gives a product that holds a market, and the same one when it is asked again. */
    interface Source {
        Entrant entrant(Product product, Market market);
    }

    /** Starts an engine on a folder. */
    interface Starter {
        Engine start(Path folder) throws Exception;
    }

    /** Starts an engine, and loads the market unless the folder holds a finished load. */
    static Entrant enter(Product product, Starter starter, Path folder, Market market) {
        // Written last, so that an interrupted load is done again.
        Path receipt = folder.resolve("trade-bytes");
        Path data = folder.resolve("data");
        try {
            if (Files.exists(receipt)) {
                long tradeBytes = Long.parseLong(Files.readString(receipt));
                return new Ready(product, starter.start(data), tradeBytes);
            }
            if (Files.exists(data)) {
                Folders.delete(data);
            }
            Engine engine = starter.start(Files.createDirectories(data));
            try {
                long tradeBytes = engine.load(market);
                Files.writeString(receipt, Long.toString(tradeBytes));
                return new Ready(product, engine, tradeBytes);
            } catch (Exception | Error e) {
                try (engine) {
                    throw e;
                }
            }
        } catch (Exception | Error e) {
            return new Broken(product, e);
        }
    }
}
