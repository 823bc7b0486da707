package io.kdb.sql.access;

/**
 * Who is calling. It holds no rights: those are looked up each time, so a change reaches sessions that are open.
 *
 * @param id tells a user from an earlier one of the same name
 */
public record Identity(String name, long id) {
    /** Whoever has the directory open, and any caller of a database without users. It may do everything. */
    public static final Identity OWNER = new Identity("admin", 0);
}
