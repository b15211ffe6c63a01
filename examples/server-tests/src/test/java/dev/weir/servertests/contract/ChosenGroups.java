package dev.weir.servertests.contract;

import java.util.List;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** With {@code -Dcontract=Bodies,Logins}, skips the tests of all other groups. */
final class ChosenGroups implements ExecutionCondition {

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        String chosen = System.getProperty("contract");
        boolean runs = chosen == null
                || context.getTestMethod()
                        .map(test -> test.getDeclaringClass().getSimpleName())
                        .map(List.of(chosen.split(","))::contains)
                        .orElse(true);
        return runs
                ? ConditionEvaluationResult.enabled("chosen")
                : ConditionEvaluationResult.disabled("not among " + chosen);
    }
}
