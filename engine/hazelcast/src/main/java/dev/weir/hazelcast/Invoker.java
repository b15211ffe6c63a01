package dev.weir.hazelcast;

import com.hazelcast.client.impl.clientside.HazelcastClientInstanceImpl;
import com.hazelcast.client.impl.protocol.ClientMessage;
import com.hazelcast.client.impl.protocol.codec.MapSubmitToKeyCodec;
import com.hazelcast.client.impl.spi.ClientContext;
import com.hazelcast.client.impl.spi.ClientProxy;
import com.hazelcast.client.impl.spi.impl.ClientInvocation;
import com.hazelcast.internal.serialization.Data;
import com.hazelcast.internal.serialization.SerializationService;
import com.hazelcast.map.EntryProcessor;
import com.hazelcast.map.IMap;
import com.hazelcast.map.impl.proxy.MapProxyImpl;
import com.hazelcast.spi.impl.operationexecutor.OperationHostileThread;
import com.hazelcast.spi.impl.operationexecutor.impl.OperationThread;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * {@link IMap#submitToKey}, from one level further down. That method wraps each reply in a task for the common pool,
 * and on one or two cores in a new thread, which makes a decision several times as costly.
 */
@FunctionalInterface
@SuppressWarnings("FutureReturnValueIgnored") // the callback takes the failures
interface Invoker {

    void submit(
            String key,
            EntryProcessor<String, Object, long[]> processor,
            BiConsumer<Supplier<long[]>, @Nullable Throwable> then);

    /** Replies are handled on the thread that has them, since a hand-over costs as much as a decision. */
    static Invoker of(IMap<String, Object> map, Executor worker) {
        return map instanceof MapProxyImpl<String, Object> member ? ofMember(member, worker) : ofClient(map);
    }

    private static Invoker ofMember(MapProxyImpl<String, Object> map, Executor worker) {
        SerializationService serialization = map.getNodeEngine().getSerializationService();
        Invoker direct = (key, processor, then) -> map.executeOnKeyInternal(key, processor)
                .whenCompleteAsync(
                        (reply, failure) -> then.accept(() -> serialization.toObject(reply), failure), Runnable::run);
        return (key, processor, then) -> {
            Thread thread = Thread.currentThread();
            if (!(thread instanceof OperationThread || thread instanceof OperationHostileThread)) {
                direct.submit(key, processor, then);
                return;
            }
            // A reply has led to this call, which on this thread is forbidden, or would run inside the last one.
            worker.execute(() -> {
                try {
                    direct.submit(key, processor, then);
                } catch (RuntimeException e) {
                    then.accept(() -> new long[0], e);
                }
            });
        };
    }

    private static Invoker ofClient(IMap<String, Object> map) {
        ClientContext context = ((ClientProxy) map).getContext();
        SerializationService serialization = context.getSerializationService();
        HazelcastClientInstanceImpl client = (HazelcastClientInstanceImpl) context.getHazelcastInstance();
        String name = map.getName();
        return (key, processor, then) -> {
            Data keyData = serialization.toData(key);
            ClientMessage request =
                    MapSubmitToKeyCodec.encodeRequest(name, serialization.toData(processor), keyData, 0);
            new ClientInvocation(
                            client, request, name, context.getPartitionService().getPartitionId(keyData))
                    .invoke()
                    .whenCompleteAsync(
                            (reply, failure) -> then.accept(
                                    () -> serialization.toObject(MapSubmitToKeyCodec.decodeResponse(reply)), failure),
                            Runnable::run);
        };
    }
}
