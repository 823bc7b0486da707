package io.kdb.sql.exec;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Computes parts in parallel and hands their batches on in order.
 *
 * <p>The reader computes the part that it has reached itself, with no copy. Helpers run ahead on later parts and queue
 * copies, until the queues are full; then they put their part down and leave, so a slow reader holds no thread. A
 * reader that would have to wait helps instead, so gathers can nest on a pool of any size.
 */
final class Gather implements BatchCursor {
    private static final long MAX_QUEUED_VALUES = 1 << 21;

    private final Parts parts;
    private final QueryContext context;
    private final Task[] tasks;
    private final long maxQueuedValues;
    private boolean started;

    // All that follows, and the fields of a task, are guarded by this object's lock.
    private int head;
    private long queuedValues;
    private int helpersAsked;
    private int helpersWorking;
    private boolean closed;

    /** One part. Its cursor belongs to the thread that set {@code taken}. */
    private static final class Task {
        final int part;
        final Deque<Batch> queue = new ArrayDeque<>(4);

        @Nullable
        BatchCursor cursor;

        @Nullable
        Throwable failure;

        boolean taken;
        boolean takenByReader;
        boolean done;

        Task(int part) {
            this.part = part;
        }
    }

    Gather(Parts parts, QueryContext context) {
        this.parts = parts;
        this.context = context;
        tasks = new Task[parts.count()];
        Arrays.setAll(tasks, Task::new);
        maxQueuedValues = Math.min(MAX_QUEUED_VALUES, context.limits().maxMemoryBytes() / (8 * Long.BYTES));
    }

    @Override
    public @Nullable Batch next() {
        if (!started && tasks.length > 0) {
            // What all parts share, such as a join's table, is made by the first to open, with the helpers still free.
            started = true;
            tasks[0].cursor = parts.open(0);
        }
        while (true) {
            Task task;
            synchronized (this) {
                task = awaitWork();
                if (task == null) {
                    return null;
                }
                Batch queued = task.part == head ? task.queue.poll() : null;
                queuedValues -= queued == null ? 0 : valuesIn(queued);
                askForHelp();
                if (queued != null) {
                    return queued;
                }
            }
            if (!task.takenByReader) {
                runAhead(task);
            } else if (pull(task) instanceof Batch batch) {
                return batch;
            }
        }
    }

    /** The first part if it has a batch or can be computed now, else a later one to help with, or none at the end. */
    private @Nullable Task awaitWork() {
        while (head < tasks.length && !closed) {
            Task first = tasks[head];
            if (!first.queue.isEmpty()) {
                return first;
            } else if (first.failure instanceof Error error) {
                throw error;
            } else if (first.failure instanceof RuntimeException failure) {
                throw failure;
            } else if (first.done) {
                head++;
            } else if (first.takenByReader || !first.taken) {
                first.taken = true;
                first.takenByReader = true;
                return first;
            } else if (takeLater() instanceof Task later) {
                return later;
            } else {
                context.idle(this::awaitChange);
            }
        }
        return null;
    }

    private @Nullable Task takeLater() {
        Task task = firstFree();
        if (task != null) {
            task.taken = true;
        }
        return task;
    }

    private @Nullable Task firstFree() {
        for (int part = head + 1; part < tasks.length && hasRoom(); part++) {
            if (tasks[part].failure != null) {
                return null;
            }
            if (!tasks[part].taken && !tasks[part].done) {
                return tasks[part];
            }
        }
        return null;
    }

    private boolean hasRoom() {
        return !closed && queuedValues < maxQueuedValues;
    }

    private void askForHelp() {
        while (helpersAsked < context.helpers() && queuedValues <= maxQueuedValues / 2 && firstFree() != null) {
            helpersAsked++;
            context.help(this::help);
        }
    }

    private void help() {
        while (true) {
            Task task;
            synchronized (this) {
                task = takeLater();
                if (task == null) {
                    helpersAsked--;
                    return;
                }
                helpersWorking++;
            }
            runAhead(task);
            synchronized (this) {
                helpersWorking--;
                notifyAll();
            }
        }
    }

    /** Queues a taken part's batches until it ends or the queues are full. */
    private void runAhead(Task task) {
        boolean more = true;
        while (more) {
            Batch batch = pull(task, Batch::copy);
            synchronized (this) {
                if (batch != null) {
                    task.queue.add(batch);
                    queuedValues += valuesIn(batch);
                }
                more = batch != null && hasRoom();
                task.taken = more;
                notifyAll();
            }
        }
    }

    private @Nullable Batch pull(Task task) {
        return pull(task, batch -> batch);
    }

    /** The next batch of a taken part. A failure is kept until the reader gets that far, so it is always the same. */
    private @Nullable Batch pull(Task task, UnaryOperator<Batch> keep) {
        Throwable failure = null;
        try {
            if (task.cursor == null) {
                task.cursor = parts.open(task.part);
            }
            Batch batch = task.cursor.next();
            if (batch != null) {
                return keep.apply(batch);
            }
            task.cursor.close();
            task.cursor = null;
        } catch (RuntimeException | Error thrown) {
            failure = thrown;
        }
        synchronized (this) {
            task.failure = failure;
            task.done = true;
        }
        return null;
    }

    /** Waits for the helpers, since what they read may be unmapped once the query is over. */
    @Override
    public synchronized void close() {
        closed = true;
        while (helpersWorking > 0) {
            awaitChange();
        }
        for (Task task : tasks) {
            if (task.cursor != null) {
                task.cursor.close();
                task.cursor = null;
            }
        }
    }

    /** An interrupt cancels the query. It is not passed on, because it would close the store's channels. */
    @SuppressWarnings("WaitNotInLoop")
    private void awaitChange() {
        try {
            wait();
        } catch (InterruptedException _) {
            context.cancel();
        }
    }

    private static long valuesIn(Batch batch) {
        return (long) batch.size() * Math.max(1, batch.columns().length);
    }
}
