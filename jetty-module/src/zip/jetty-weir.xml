<?xml version="1.0"?>
<!DOCTYPE Configure PUBLIC "-//Jetty//Configure//EN" "https://jetty.org/configure_10_0.dtd">

<Configure id="Server" class="org.eclipse.jetty.server.Server">
  <Call name="insertHandler">
    <Arg>
      <New id="WeirHandler" class="dev.weir.jetty.WeirHandler">
        <Arg>
          <Call class="java.nio.file.Path" name="of">
            <Arg>
              <Call class="org.eclipse.jetty.xml.XmlConfiguration" name="resolvePath">
                <Arg><Property name="jetty.base"/></Arg>
                <Arg><Property name="weir.config" default="etc/weir.yaml"/></Arg>
              </Call>
            </Arg>
            <Arg><Array type="String"/></Arg>
          </Call>
        </Arg>
        <Set name="handlersSetAttributes" property="weir.handlersSetAttributes"/>
        <Call name="setAnonymousApplications">
          <Arg>
            <Call class="org.eclipse.jetty.util.StringUtil" name="csvSplit">
              <Arg><Property name="weir.anonymousApplications" default=""/></Arg>
            </Call>
          </Arg>
        </Call>
      </New>
    </Arg>
  </Call>
</Configure>
