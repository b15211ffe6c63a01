package dev.weir.probe;

import jakarta.websocket.OnMessage;
import jakarta.websocket.server.ServerEndpoint;

/** A WebSocket that sends each message back. */
@ServerEndpoint("/probe/socket")
public final class Echo {

    @OnMessage
    public String echo(String message) {
        return message;
    }
}
