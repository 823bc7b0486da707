package io.kdb.sql.window;

import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;

/** {@code ema}, {@code rsi} and {@code atr}. A row with a NULL argument changes nothing, and repeats the last value. */
final class Smoother implements FrameKernel {
    private final WindowOperation.Indicator indicator;
    private final long period;
    private final double weight;
    private final VectorBuffer buffer = new VectorBuffer();
    private long partition = -1;
    private boolean hasPrevious;
    private double previous;

    /** How many terms the averages have had. Until there are enough for a period they are plain sums. */
    private long terms;

    private double average;
    private double averageLoss;

    Smoother(WindowOperation.Smoothing smoothing) {
        indicator = smoothing.indicator();
        period = smoothing.period();
        weight = indicator == WindowOperation.Indicator.EMA ? 2.0 / (period + 1) : 1.0 / period;
    }

    @Override
    public FlatVector compute(Frames frames, FlatVector[] arguments) {
        DoubleVector[] inputs = Arrays.copyOf(arguments, arguments.length, DoubleVector[].class);
        double[] out = buffer.doubles(frames.count());
        boolean[] early = buffer.nulls(frames.count());
        for (int row = 0; row < frames.count(); row++) {
            if (frames.start(row) != partition) {
                partition = frames.start(row);
                hasPrevious = false;
                terms = 0;
                average = 0;
                averageLoss = 0;
            }
            if (isComplete(inputs, frames.from() + row)) {
                take(inputs, frames.from() + row);
            }
            early[row] = terms < period;
            out[row] = indicator == WindowOperation.Indicator.RSI ? strength() : average;
        }
        return new DoubleVector(out, Values.marksIfAny(early, frames.count()));
    }

    @Override
    public FrameKernel copy() {
        Smoother copy = new Smoother(new WindowOperation.Smoothing(indicator, period));
        copy.partition = partition;
        copy.hasPrevious = hasPrevious;
        copy.previous = previous;
        copy.terms = terms;
        copy.average = average;
        copy.averageLoss = averageLoss;
        return copy;
    }

    private static boolean isComplete(DoubleVector[] inputs, int row) {
        for (DoubleVector input : inputs) {
            if (input.isNull(row)) {
                return false;
            }
        }
        return true;
    }

    private void take(DoubleVector[] inputs, int row) {
        double close = inputs[inputs.length - 1].getDouble(row);
        if (indicator == WindowOperation.Indicator.EMA) {
            terms++;
            average = smoothed(average, close);
        } else if (hasPrevious && indicator == WindowOperation.Indicator.RSI) {
            terms++;
            average = smoothed(average, Math.max(close - previous, 0));
            averageLoss = smoothed(averageLoss, Math.max(previous - close, 0));
        } else if (hasPrevious) {
            terms++;
            double high = inputs[0].getDouble(row);
            double low = inputs[1].getDouble(row);
            double gap = Math.max(Math.abs(high - previous), Math.abs(low - previous));
            average = smoothed(average, Math.max(high - low, gap));
        }
        previous = close;
        hasPrevious = true;
    }

    private double smoothed(double sofar, double term) {
        if (terms > period) {
            return sofar + weight * (term - sofar);
        }
        return terms == period ? (sofar + term) / (double) period : sofar + term;
    }

    private double strength() {
        double movement = average + averageLoss;
        return movement == 0 ? 0 : 100 * (average / movement);
    }
}
