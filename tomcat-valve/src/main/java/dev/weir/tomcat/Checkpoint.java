package dev.weir.tomcat;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.catalina.Context;
import org.apache.tomcat.util.descriptor.web.FilterDef;
import org.apache.tomcat.util.descriptor.web.FilterMap;

/**
 * The valve's filter inside an application, where the rules that need an identity are decided.
 *
 * <p>That happens at the chain's entrance, just behind the container's authenticator, unless a sign-in filter is mapped
 * to the request. Then it happens right behind that one, the only place where its wrapped request can be seen. The
 * chain's end would be simpler, but frameworks that are filters never let a request get there.
 */
record Checkpoint(String attribute, Place place) implements Filter {

    enum Place {
        /** First of all, and mapped like the sign-in filters, so that Tomcat's own matching says whether one follows. */
        SIGN_IN_AHEAD,
        /** Likewise for the filters that admit by address, which a cache hit would get round. */
        ADDRESS_FILTER_AHEAD,
        ENTRANCE,
        BEHIND_SIGN_IN
    }

    /** Must precede the application's start, which is when Tomcat initialises filters. */
    static void define(Context context, String attribute) {
        for (Place place : Place.values()) {
            FilterDef definition = new FilterDef();
            definition.setFilterName(nameOf(attribute, place));
            definition.setFilterClass(Checkpoint.class.getName());
            definition.setFilter(new Checkpoint(attribute, place));
            definition.setAsyncSupported("true");
            context.addFilterDef(definition);
        }
    }

    static boolean isDefined(Context context, String attribute) {
        return context.findFilterDef(nameOf(attribute, Place.ENTRANCE)) != null;
    }

    /** Must follow the last of the application's own mappings, of which the two lists are some. */
    static void map(Context context, String attribute, List<FilterMap> signIns, List<FilterMap> addressFilters) {
        List<FilterMap> maps = new ArrayList<>(List.of(context.findFilterMaps()));
        maps.forEach(context::removeFilterMap);
        FilterMap entrance = mapOf(attribute, Place.ENTRANCE);
        entrance.addURLPattern("/*");
        maps.add(0, entrance);
        if (!addressFilters.isEmpty()) {
            maps.add(0, aheadOf(addressFilters, attribute, Place.ADDRESS_FILTER_AHEAD));
        }
        if (!signIns.isEmpty()) {
            FilterMap behind = mapOf(attribute, Place.BEHIND_SIGN_IN);
            // Filters that are mapped to servlets run after all that are mapped to URLs.
            if (signIns.stream().anyMatch(Checkpoint::namesServlets)) {
                behind.addServletName("*");
            } else {
                behind.addURLPattern("/*");
            }
            // An earlier filter may dispatch the request instead of handing it on.
            List.of(DispatcherType.REQUEST, DispatcherType.FORWARD, DispatcherType.ASYNC)
                    .forEach(type -> behind.setDispatcher(type.name()));
            maps.add(maps.indexOf(signIns.get(signIns.size() - 1)) + 1, behind);
            maps.add(0, aheadOf(signIns, attribute, Place.SIGN_IN_AHEAD));
        }
        maps.forEach(context::addFilterMap);
    }

    /** A mapping by URL that covers all that these cover. */
    private static FilterMap aheadOf(List<FilterMap> later, String attribute, Place place) {
        FilterMap ahead = mapOf(attribute, place);
        if (later.stream().anyMatch(map -> namesServlets(map) || map.getMatchAllUrlPatterns())) {
            ahead.addURLPattern("/*");
        } else {
            later.forEach(map -> List.of(map.getURLPatterns()).forEach(ahead::addURLPatternDecoded));
        }
        return ahead;
    }

    private static boolean namesServlets(FilterMap map) {
        return map.getMatchAllServletNames() || map.getServletNames().length > 0;
    }

    private static FilterMap mapOf(String attribute, Place place) {
        FilterMap map = new FilterMap();
        map.setFilterName(nameOf(attribute, place));
        return map;
    }

    private static String nameOf(String attribute, Place place) {
        return attribute + ":" + place;
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (request.getAttribute(attribute) instanceof Passage passage) {
            passage.reach(place, (HttpServletRequest) request, (HttpServletResponse) response, chain);
        } else {
            chain.doFilter(request, response);
        }
    }
}
