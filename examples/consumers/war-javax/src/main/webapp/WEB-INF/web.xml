<web-app xmlns="http://xmlns.jcp.org/xml/ns/javaee" version="3.1">
  <filter>
    <filter-name>weir</filter-name>
    <filter-class>dev.weir.filter.WeirFilter</filter-class>
    <async-supported>true</async-supported>
  </filter>
  <filter-mapping>
    <filter-name>weir</filter-name>
    <url-pattern>/*</url-pattern>
  </filter-mapping>
</web-app>
