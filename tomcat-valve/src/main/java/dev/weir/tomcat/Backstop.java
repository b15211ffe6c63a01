package dev.weir.tomcat;

import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.Arrays;
import org.apache.catalina.AccessLog;
import org.apache.catalina.Context;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.core.ContainerBase;
import org.apache.catalina.valves.ValveBase;

/**
 * Hears of the async requests that Tomcat drops without calling a listener, as it does when the connection breaks just
 * as a dispatch returns. Only access logs are told of those, so this poses as one.
 *
 * <p>It is the application's, because an Engine that has a log no longer sends malformed requests to its default host's.
 */
final class Backstop extends ValveBase implements AccessLog {
    private final String attribute;

    private Backstop(String attribute) {
        super(true);
        this.attribute = attribute;
    }

    static void addTo(Context context, String attribute) {
        if (Arrays.stream(context.getPipeline().getValves())
                .noneMatch(valve -> valve instanceof Backstop other && other.attribute.equals(attribute))) {
            context.getPipeline().addValve(new Backstop(attribute));
            if (context instanceof ContainerBase base) {
                Internals.findLogsAgain(base);
            }
        }
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        getNext().invoke(request, response);
    }

    @Override
    public void log(Request request, Response response, long time) {
        if (request.getCoyoteRequest().getAttribute(attribute) instanceof Passage passage) {
            passage.drop();
        }
    }

    @Override
    public void setRequestAttributesEnabled(boolean enabled) {}

    @Override
    public boolean getRequestAttributesEnabled() {
        return false;
    }
}
