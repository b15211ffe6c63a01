<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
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
