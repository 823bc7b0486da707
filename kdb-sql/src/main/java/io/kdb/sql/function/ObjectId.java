package io.kdb.sql.function;

/** A value of {@code regclass} or its like. It compares and computes as its oid, and prints as its object's name. */
public record ObjectId(long oid, String name) implements Comparable<ObjectId> {
    @Override
    public int compareTo(ObjectId other) {
        return Long.compare(oid, other.oid);
    }

    @Override
    public String toString() {
        return name;
    }
}
