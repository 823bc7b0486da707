package io.kdb.sql.catalog;

import io.kdb.sql.setting.SessionOptions;
import io.kdb.sql.setting.Setting;
import io.kdb.sql.syntax.Role;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The rows of {@code pg_catalog} that describe the server: its one database, its users and its settings. */
record ServerRows(Inventory inventory, Entries rows) {
    static final int UTF8 = 6;

    private static final int DEFAULT_TABLESPACE = 1663;

    void namespaces() {
        for (Namespace schema : Namespace.values()) {
            rows.add().set("oid", schema.oid()).set("nspname", schema.sqlName()).set("nspowner", Account.OWNER.oid());
        }
    }

    void databases() {
        rows.add()
                .set("oid", Inventory.DATABASE_OID)
                .set("datname", Inventory.DATABASE)
                .set("datdba", Account.OWNER.oid())
                .set("encoding", UTF8)
                .set("datlocprovider", "c")
                .set("datallowconn", true)
                .set("datconnlimit", -1)
                .set("dattablespace", DEFAULT_TABLESPACE)
                .setAll("C", "datcollate", "datctype");
    }

    void tablespaces() {
        rows.add().set("oid", DEFAULT_TABLESPACE).set("spcname", "pg_default").set("spcowner", Account.OWNER.oid());
    }

    void roles() {
        for (Account account : inventory.accounts()) {
            rows.add()
                    .set("oid", account.oid())
                    .set("rolname", account.name())
                    .setAll(account.has(Role.ADMIN), "rolsuper", "rolcreaterole")
                    .set("rolinherit", true)
                    .setAll(false, "rolcreatedb", "rolreplication", "rolbypassrls")
                    .set("rolcanlogin", account.isUser())
                    .set("rolconnlimit", -1);
        }
    }

    void users() {
        for (Account user : userAccounts()) {
            rows.add()
                    .set("usename", user.name())
                    .set("usesysid", user.oid())
                    .set("usesuper", user.has(Role.ADMIN))
                    .setAll(false, "usecreatedb", "userepl", "usebypassrls");
        }
    }

    void memberships() {
        for (Account user : userAccounts()) {
            rows.add()
                    .set("roleid", Account.group(user.role()).oid())
                    .set("member", user.oid())
                    .set("grantor", Account.OWNER.oid());
        }
    }

    void settings() {
        SessionOptions options = inventory.viewpoint().settings();
        for (Setting setting : Setting.values()) {
            rows.add()
                    .set("name", setting.toString())
                    .set("setting", options.get(setting))
                    .set("context", setting.isFixed() ? "internal" : "user")
                    .set("boot_val", setting.initial())
                    .set("reset_val", options.initial(setting))
                    .set("short_desc", setting.description())
                    .set("vartype", "string")
                    .set("pending_restart", false);
        }
    }

    void timeZones(Instant now) {
        for (String name : ZoneId.getAvailableZoneIds().stream().sorted().toList()) {
            ZonedDateTime local = now.atZone(ZoneId.of(name));
            rows.add()
                    .set("name", name)
                    .set("abbrev", DateTimeFormatter.ofPattern("z", Locale.US).format(local))
                    .set("utc_offset", new Interval(0, 0, local.getOffset().getTotalSeconds() * Nanos.SECOND))
                    .set("is_dst", local.getZone().getRules().isDaylightSavings(now));
        }
    }

    private List<Account> userAccounts() {
        return inventory.accounts().stream().filter(Account::isUser).toList();
    }
}
