package io.kdb.store.schema;

import java.util.AbstractList;
import java.util.List;
import java.util.NavigableSet;
import java.util.RandomAccess;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An immutable list whose items are found by name, ignoring case. A long one sorts its names when first asked. */
public final class NamedList<T> extends AbstractList<T> implements RandomAccess {
    public static final int ABSENT = -1;

    /** Up to this length, looking at each name costs less than sorting them. */
    private static final int SHORT = 32;

    private final List<T> items;
    private final Function<T, String> naming;
    private volatile @Nullable NavigableSet<Place> sorted;

    private record Place(String name, int index) implements Comparable<Place> {
        @Override
        public int compareTo(Place other) {
            int order = name.compareToIgnoreCase(other.name);
            return order != 0 ? order : Integer.compare(index, other.index);
        }
    }

    private NamedList(List<T> items, Function<T, String> naming) {
        this.items = List.copyOf(items);
        this.naming = naming;
    }

    /** The same list if it is one of these already. */
    public static <T> NamedList<T> of(List<T> items, Function<T, String> naming) {
        return items instanceof NamedList<T> named ? named : new NamedList<>(items, naming);
    }

    /** The first index from the given one on whose item has a name, or {@link #ABSENT}. */
    public int find(String name, int from) {
        if (size() > SHORT) {
            Place next = sorted().ceiling(new Place(name, from));
            return next != null && next.name.equalsIgnoreCase(name) ? next.index : ABSENT;
        }
        for (int i = from; i < size(); i++) {
            if (naming.apply(get(i)).equalsIgnoreCase(name)) {
                return i;
            }
        }
        return ABSENT;
    }

    private NavigableSet<Place> sorted() {
        NavigableSet<Place> places = sorted;
        if (places == null) {
            places = new TreeSet<>();
            for (int i = 0; i < size(); i++) {
                places.add(new Place(naming.apply(get(i)), i));
            }
            sorted = places;
        }
        return places;
    }

    @Override
    public T get(int index) {
        return items.get(index);
    }

    @Override
    public int size() {
        return items.size();
    }
}
