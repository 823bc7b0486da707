package io.kdb.server.http;

import io.javalin.http.Context;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.SqlSession;

/** Decides who is calling, before any route runs. */
public final class Gate {
    private static final String ENGINE = Engine.class.getName();

    private final Engine engine;

    Gate(Engine engine) {
        this.engine = engine;
    }

    /** A new session with the rights of whoever is calling. The handler closes it. */
    public static SqlSession newSession(Context context) {
        return ((Engine) context.req().getAttribute(ENGINE)).newSession();
    }

    void admit(Context context) {
        context.attribute(ENGINE, engine);
    }
}
