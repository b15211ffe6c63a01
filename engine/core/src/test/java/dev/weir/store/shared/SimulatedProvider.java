package dev.weir.store.shared;

/** Lets a {@link SimulatedServer} be handed to Weir as an application's own client. */
public final class SimulatedProvider implements BackendProvider {
    @Override
    public String name() {
        return "simulated";
    }

    @Override
    public boolean accepts(Object client) {
        return client instanceof SimulatedServer;
    }

    @Override
    public Backend open(BackendContext context) {
        return ((SimulatedServer) context.client().orElseThrow())
                .backend(context.store().namespace());
    }
}
