<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/web-app_6_0.xsd"
         version="6.0" metadata-complete="true">
  <display-name>Weir console</display-name>
  <absolute-ordering/>

  <listener>
    <listener-class>dev.weir.console.Console</listener-class>
  </listener>

  <filter>
    <filter-name>guard</filter-name>
    <filter-class>dev.weir.console.Guard</filter-class>
  </filter>
  <filter-mapping>
    <filter-name>guard</filter-name>
    <url-pattern>/*</url-pattern>
  </filter-mapping>

  <servlet>
    <servlet-name>api</servlet-name>
    <servlet-class>dev.weir.console.api.ApiServlet</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>api</servlet-name>
    <url-pattern>/api/*</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>metrics</servlet-name>
    <servlet-class>dev.weir.console.metrics.MetricsServlet</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>metrics</servlet-name>
    <url-pattern>/metrics</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>decide</servlet-name>
    <servlet-class>dev.weir.console.decision.DecisionServlet</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>decide</servlet-name>
    <url-pattern>/decide/*</url-pattern>
  </servlet-mapping>

  <welcome-file-list>
    <welcome-file>index.html</welcome-file>
  </welcome-file-list>

  <security-constraint>
    <web-resource-collection>
      <web-resource-name>The console</web-resource-name>
      <url-pattern>/*</url-pattern>
    </web-resource-collection>
    <auth-constraint>
      <role-name>weir-admin</role-name>
    </auth-constraint>
  </security-constraint>
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>Metrics</web-resource-name>
      <url-pattern>/metrics</url-pattern>
    </web-resource-collection>
    <auth-constraint>
      <role-name>weir-admin</role-name>
      <role-name>weir-metrics</role-name>
    </auth-constraint>
  </security-constraint>
  <!-- It checks its own token, since the Authorization header that reaches it is the client's. -->
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>Decisions</web-resource-name>
      <url-pattern>/decide/*</url-pattern>
    </web-resource-collection>
  </security-constraint>

  <login-config>
    <auth-method>BASIC</auth-method>
    <realm-name>weir</realm-name>
  </login-config>
  <security-role>
    <role-name>weir-admin</role-name>
  </security-role>
  <security-role>
    <role-name>weir-metrics</role-name>
  </security-role>
</web-app>
