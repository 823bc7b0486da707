package io.kdb.sql.budget;

import static io.kdb.sql.budget.Allowance.STEP_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class AllowanceTest {
    private final MemoryBudget budget = new MemoryBudget(4 * STEP_BYTES, "full");
    private final Allowance allowance = new Allowance(budget, () -> {});

    @Test
    void aSmallStatementNeedsNothingOfAFullBudget() {
        budget.reserve(4 * STEP_BYTES);
        allowance.spend(STEP_BYTES - 1);
        assertThatThrownBy(() -> allowance.spend(1)).hasMessageContaining("--max-total-memory");
        assertThat(allowance.spent()).isEqualTo(STEP_BYTES - 1);
    }

    @Test
    void anOwnerHoldsOnlyItsLatestSizeAndAllComesBack() {
        allowance.hold(this, 3 * STEP_BYTES);
        allowance.hold(this, 2 * STEP_BYTES);
        allowance.hold(budget, STEP_BYTES);
        assertThat(budget.used()).isEqualTo(3 * STEP_BYTES);
        allowance.close();
        assertThat(budget.used()).isZero();
    }

    @Test
    void itIsCurrentOnlyDuringItsWork() {
        assertThat(allowance.during(Allowance::current)).isSameAs(allowance);
        assertThat(Allowance.current()).isSameAs(Allowance.UNLIMITED);
    }
}
