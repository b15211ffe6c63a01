package dev.weir.hazelcast;

import dev.weir.hazelcast.member.Answer;
import dev.weir.hazelcast.member.Step;
import dev.weir.hazelcast.member.Step.Action;
import dev.weir.hazelcast.member.Step.Limit;
import dev.weir.hazelcast.member.Step.Part;
import dev.weir.hazelcast.member.Step.Role;
import dev.weir.store.shared.Item;
import dev.weir.store.shared.Operation;
import java.util.ArrayList;
import java.util.List;

/** Translates between the engine's operations and the members' steps, which know nothing of the engine. */
final class Batches {
    private Batches() {}

    static List<Step> steps(List<Operation> batch) {
        List<Step> steps = new ArrayList<>(batch.size());
        for (Operation operation : batch) {
            List<Part> parts = new ArrayList<>(operation.items().size());
            for (Item item : operation.items()) {
                Limit limit = new Limit(item.counter().name(), item.meter());
                parts.add(new Part(limit, item.key(), role(item), item.cost(), item.stamp()));
            }
            steps.add(new Step(action(operation), parts, operation.patience(), operation.hold()));
        }
        return steps;
    }

    static void fill(List<Operation> batch, Answer answer) {
        for (Operation operation : batch) {
            for (Item item : operation.items()) {
                item.unsettled(answer.next(item));
            }
        }
    }

    private static Role role(Item item) {
        return switch (item.role()) {
            case TAKE, RESERVE -> Role.TAKE;
            case CHECK -> Role.CHECK;
            case FORCE -> Role.FORCE;
        };
    }

    private static Action action(Operation operation) {
        return switch (operation.kind()) {
            case CHARGE -> Action.CHARGE;
            case PEEK -> Action.PEEK;
            case REFUND -> Action.REFUND;
            case RESET -> Action.RESET;
        };
    }
}
