package io.kdb.server.query;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import io.kdb.server.http.ErrorReplies;
import io.kdb.server.http.Parameters;
import io.kdb.server.http.RequestBody;
import io.kdb.server.http.Routes;
import io.kdb.server.port.PortLimits;
import io.kdb.sql.budget.Allowance;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.session.Engine;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The routes of this package. */
public final class QueryRoutes implements Routes {
    private static final long SWEEP_MILLIS = 250;
    private static final String SESSION = "/api/sessions/{id}";

    private final Engine engine;
    private final Duration idleTimeout;
    private final Sessions sessions;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("kdb-http-watch").daemon().factory(), new ThreadPoolExecutor.DiscardPolicy());

    private interface Format {
        Answer answer(Context context, Parameters parameters, Allowance memory) throws IOException;
    }

    public QueryRoutes(Engine engine, PortLimits limits) {
        this.engine = engine;
        idleTimeout = limits.clientTimeout();
        sessions = new Sessions(limits);
        timer.setRemoveOnCancelPolicy(true);
    }

    @Override
    public void register(RoutesConfig routes) {
        Handler exec = sql((context, parameters, _) -> new JsonAnswer(context, parameters));
        routes.get("/exec", exec).post("/exec", exec);
        routes.get("/exp", this::export).post("/exp", this::export);
        routes.post("/imp", this::importFile);
        routes.post("/api/sessions", this::openSession);
        routes.get(SESSION, noContent(context -> sessions.touch(context, id(context))));
        routes.delete(SESSION, noContent(context -> sessions.close(context, id(context))));
        routes.post(
                SESSION + "/cancel",
                noContent(context -> sessions.touch(context, id(context)).cancel()));
        var _ = timer.scheduleWithFixedDelay(
                () -> sessions.expire(idleTimeout), SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public void stop() {
        timer.shutdown();
        sessions.expire(Duration.ZERO);
    }

    private Handler sql(Format format) {
        return context -> {
            context.header("Cache-Control", "no-store");
            Parameters parameters = new Parameters(context);
            try (Allowance memory = engine.newAllowance()) {
                Statements statements =
                        new Statements(context, parameters, engine.options().parseLimits(), memory);
                Answer answer = format.answer(context, parameters, memory);
                try (Sessions.Lease lease = sessions.lease(context);
                        Departure departure = new Departure(context, timer, lease.session()::cancel)) {
                    new ScriptRun(context, lease, answer).run(statements, departure);
                }
            }
        };
    }

    private void export(Context context) throws Exception {
        Parameters parameters = new Parameters(context);
        if (!(parameters.text("table") instanceof String table)) {
            sql(this::fileAnswer).handle(context);
            return;
        }
        if (parameters.text("query") != null || RequestBody.of(context).read() >= 0) {
            throw Parameters.invalid("there is a table and a query or a body too; send only one of them");
        }
        context.header("Cache-Control", "no-store");
        try (Allowance memory = engine.newAllowance();
                Sessions.Lease lease = sessions.lease(context);
                Departure departure = new Departure(context, timer, lease.session()::cancel)) {
            new ScriptRun(context, lease, fileAnswer(context, parameters, memory)).readTable(table, departure);
        }
    }

    private Answer fileAnswer(Context context, Parameters parameters, Allowance memory) throws IOException {
        return new FileAnswer(context, parameters, engine.options().threads(), memory);
    }

    private void importFile(Context context) throws IOException, InterruptedException {
        try (Sessions.Lease lease = sessions.lease(context);
                Departure departure = new Departure(context, timer, lease.session()::cancel)) {
            new ImportRun(context, lease.session()).run(departure);
        } catch (SqlException refused) {
            // Most clients read no reply before they have sent everything, and would see only a broken connection.
            // The others, such as curl, stop when they get it.
            ErrorReplies.reply(refused, context);
            context.res().getOutputStream().close();
            RequestBody.of(context).transferTo(OutputStream.nullOutputStream());
        }
    }

    private void openSession(Context context) throws IOException {
        JsonAnswer.begin(context.status(HttpStatus.CREATED))
                .put("session", sessions.open(context))
                .put("idle_timeout_ms", idleTimeout.toMillis())
                .end();
    }

    private static Handler noContent(Handler action) {
        return context -> action.handle(context.status(HttpStatus.NO_CONTENT));
    }

    private static String id(Context context) {
        return context.pathParam("id");
    }
}
