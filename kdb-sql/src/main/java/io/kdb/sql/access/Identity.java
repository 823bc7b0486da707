package io.kdb.sql.access;

/**
 * Who is calling. It holds no rights: those are looked up each time, so a change reaches sessions that are open.
 *
 * @param id tells a user from an earlier one of the same name
 */
public record Identity(String name, long id) {
    /** Whoever has the directory open. It may do everything. */
    public static final Identity OWNER = new Identity("admin", 0);

    /** Whoever came through a port without a password. It may do everything, but only while there are no users. */
    public static final Identity GUEST = new Identity("admin", -1);
}
