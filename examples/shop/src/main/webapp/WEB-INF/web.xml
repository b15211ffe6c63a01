<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0" metadata-complete="true">
  <request-character-encoding>UTF-8</request-character-encoding>

  <filter>
    <filter-name>signed-in</filter-name>
    <filter-class>dev.weir.shop.SignedInFilter</filter-class>
    <async-supported>true</async-supported>
  </filter>
  <filter-mapping>
    <filter-name>signed-in</filter-name>
    <url-pattern>/*</url-pattern>
  </filter-mapping>

  <!-- After the filter that says who is signed in, so that rules can count by user. -->
  <filter>
    <filter-name>weir</filter-name>
    <filter-class>dev.weir.filter.WeirFilter</filter-class>
    <async-supported>true</async-supported>
  </filter>
  <filter-mapping>
    <filter-name>weir</filter-name>
    <url-pattern>/*</url-pattern>
  </filter-mapping>

  <servlet>
    <servlet-name>home</servlet-name>
    <servlet-class>dev.weir.shop.HomeServlet</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>home</servlet-name>
    <url-pattern></url-pattern>
    <url-pattern>/home</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>search</servlet-name>
    <servlet-class>dev.weir.shop.SearchServlet</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>search</servlet-name>
    <url-pattern>/search</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>api</servlet-name>
    <servlet-class>dev.weir.shop.ApiServlet</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>api</servlet-name>
    <url-pattern>/api/*</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>login</servlet-name>
    <servlet-class>dev.weir.shop.LoginServlet</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>login</servlet-name>
    <url-pattern>/login</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>contact</servlet-name>
    <servlet-class>dev.weir.shop.ContactServlet</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>contact</servlet-name>
    <url-pattern>/contact</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>report</servlet-name>
    <servlet-class>dev.weir.shop.ReportServlet</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>report</servlet-name>
    <url-pattern>/reports/sales</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>recovery</servlet-name>
    <servlet-class>dev.weir.shop.RecoveryServlet</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>recovery</servlet-name>
    <url-pattern>/password-reset</url-pattern>
    <url-pattern>/code/send</url-pattern>
    <url-pattern>/code/check</url-pattern>
  </servlet-mapping>

  <session-config>
    <cookie-config>
      <http-only>true</http-only>
    </cookie-config>
    <tracking-mode>COOKIE</tracking-mode>
  </session-config>
</web-app>
