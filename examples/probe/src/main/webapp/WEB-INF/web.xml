<?xml version="1.0" encoding="UTF-8"?>
<!-- Servlet 3.1, which javax and jakarta containers both read. -->
<web-app xmlns="http://xmlns.jcp.org/xml/ns/javaee" version="3.1">

  <filter>
    <filter-name>sign-in</filter-name>
    <filter-class>dev.weir.probe.SignInFilter</filter-class>
    <async-supported>true</async-supported>
  </filter>
  <filter-mapping>
    <filter-name>sign-in</filter-name>
    <url-pattern>/*</url-pattern>
  </filter-mapping>

  <!-- more filters -->

  <filter>
    <filter-name>last</filter-name>
    <filter-class>dev.weir.probe.LastFilter</filter-class>
    <async-supported>true</async-supported>
  </filter>
  <filter-mapping>
    <filter-name>last</filter-name>
    <url-pattern>/*</url-pattern>
  </filter-mapping>

  <servlet>
    <servlet-name>probe</servlet-name>
    <servlet-class>dev.weir.probe.ProbeServlet</servlet-class>
    <async-supported>true</async-supported>
  </servlet>
  <servlet-mapping>
    <servlet-name>probe</servlet-name>
    <url-pattern>/probe/*</url-pattern>
    <url-pattern>/secure/*</url-pattern>
    <url-pattern>/login</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>body</servlet-name>
    <servlet-class>dev.weir.probe.BodyServlet</servlet-class>
    <async-supported>true</async-supported>
    <multipart-config/>
  </servlet>
  <servlet-mapping>
    <servlet-name>body</servlet-name>
    <url-pattern>/body/*</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>sign-in</servlet-name>
    <servlet-class>dev.weir.probe.SignInServlet</servlet-class>
    <async-supported>true</async-supported>
  </servlet>
  <servlet-mapping>
    <servlet-name>sign-in</servlet-name>
    <url-pattern>/sign-in/*</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>work</servlet-name>
    <servlet-class>dev.weir.probe.WorkServlet</servlet-class>
    <async-supported>true</async-supported>
  </servlet>
  <servlet-mapping>
    <servlet-name>work</servlet-name>
    <url-pattern>/work/*</url-pattern>
    <url-pattern>/secure/work/*</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>runs</servlet-name>
    <servlet-class>dev.weir.probe.RunsServlet</servlet-class>
    <async-supported>true</async-supported>
  </servlet>
  <servlet-mapping>
    <servlet-name>runs</servlet-name>
    <url-pattern>/runs/*</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>vitals</servlet-name>
    <servlet-class>dev.weir.probe.VitalsServlet</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>vitals</servlet-name>
    <url-pattern>/vitals</url-pattern>
  </servlet-mapping>

  <welcome-file-list>
    <welcome-file>index.html</welcome-file>
  </welcome-file-list>

  <error-page>
    <error-code>409</error-code>
    <location>/probe/error-page</location>
  </error-page>
  <error-page>
    <exception-type>java.lang.UnsupportedOperationException</exception-type>
    <location>/probe/error-page</location>
  </error-page>

  <security-constraint>
    <web-resource-collection>
      <web-resource-name>secure</web-resource-name>
      <url-pattern>/secure/*</url-pattern>
    </web-resource-collection>
    <auth-constraint>
      <role-name>member</role-name>
    </auth-constraint>
  </security-constraint>
  <login-config>
    <auth-method>BASIC</auth-method>
    <realm-name>probe</realm-name>
    <form-login-config>
      <form-login-page>/probe/login-page</form-login-page>
      <form-error-page>/probe/login-failed</form-error-page>
    </form-login-config>
  </login-config>
  <security-role>
    <role-name>member</role-name>
  </security-role>
  <security-role>
    <role-name>gold</role-name>
  </security-role>
</web-app>
