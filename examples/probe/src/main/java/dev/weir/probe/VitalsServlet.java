package dev.weir.probe;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;

/** The JVM's and Weir's figures as {@code name=value} lines, so that no JMX port need be open. {@code gc} collects first. */
public final class VitalsServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        PrintWriter out = response.getWriter();
        if (Options.of(request).has("gc")) {
            ManagementFactory.getMemoryMXBean().gc();
            out.println("heap=" + heapAfterCollection());
        }
        out.println("maxHeap=" + Runtime.getRuntime().maxMemory());
        out.println("threads=" + ManagementFactory.getThreadMXBean().getThreadCount());
        MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
        try {
            for (ObjectName weir : beans.queryNames(new ObjectName("dev.weir:type=Weir,*"), null)) {
                print((CompositeData) beans.getAttribute(weir, "Report"), out);
            }
        } catch (JMException e) {
            throw new ServletException(e);
        }
    }

    private static long heapAfterCollection() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getCollectionUsage)
                .mapToLong(usage -> usage.getUsed())
                .sum();
    }

    private static void print(CompositeData report, PrintWriter out) {
        for (String part : new String[] {"store", "source"}) {
            CompositeData figures = (CompositeData) report.get(part);
            figures.getCompositeType().keySet().forEach(name -> out.println(name + "=" + figures.get(name)));
        }
        out.println("cacheBytes=" + report.get("cacheBytes"));
        int permits = 0;
        for (CompositeData rule : (CompositeData[]) report.get("rules")) {
            permits += (Integer) rule.get("inFlight") + (Integer) rule.get("queued");
        }
        out.println("permits=" + permits);
    }
}
