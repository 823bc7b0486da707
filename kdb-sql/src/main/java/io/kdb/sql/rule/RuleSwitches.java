package io.kdb.sql.rule;

/**
 * The environment variables that turn a rewrite off, such as {@code KDB_NO_GROUP_BELOW_JOIN=1}. A system property of
 * the same name overrides the variable.
 */
public enum RuleSwitches {
    GROUP_BELOW_JOIN;

    public String variable() {
        return "KDB_NO_" + name();
    }

    boolean isOn() {
        String value = System.getProperty(variable(), System.getenv(variable()));
        return value == null || value.isEmpty() || value.equals("0");
    }
}
