package dev.weir.store;

class MemoryContractTest extends StoreContract {
    @Override
    protected String store() {
        return "memory";
    }
}
