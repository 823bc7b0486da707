package io.kdb.store.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamedListTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 100})
    void findsEachItemOfANameInAnyCase(int others) {
        List<String> names = new ArrayList<>(List.of("px", "Größe", "pxx", "PX"));
        IntStream.range(0, others).forEach(i -> names.add("p" + i));
        NamedList<String> list = NamedList.of(names, name -> name);

        assertThat(list).isEqualTo(names);
        assertThat(list.find("Px", 0)).isZero();
        assertThat(list.find("Px", 1)).isEqualTo(3);
        assertThat(list.find("Px", 4)).isEqualTo(NamedList.ABSENT);
        assertThat(list.find("GRÖßE", 0)).isEqualTo(1);
        assertThat(list.find("p", 0)).isEqualTo(NamedList.ABSENT);
        assertThat(list.find("z", 0)).isEqualTo(NamedList.ABSENT);
    }
}
