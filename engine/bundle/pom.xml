<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>weir-bundle</artifactId>
  <name>Weir stores for the drop-in jars</name>
  <description>The Redis and Hazelcast stores with their libraries, each loaded apart from the application</description>

  <properties>
    <older.netty>4.1.127.Final</older.netty>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-core</artifactId>
    </dependency>
    <!-- The stores are optional so that they reach users of this artifact only as nested archives. -->
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-hazelcast</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-redis</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
      <!-- Weir only runs scripts on bytes, so Redisson's codecs, reactive APIs, JCache and live objects can go. -->
      <exclusions>
        <exclusion><groupId>com.esotericsoftware</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>io.netty</groupId><artifactId>netty-codec-compression</artifactId></exclusion>
        <exclusion><groupId>io.netty</groupId><artifactId>netty-codec-marshalling</artifactId></exclusion>
        <exclusion><groupId>io.netty</groupId><artifactId>netty-codec-protobuf</artifactId></exclusion>
        <exclusion><groupId>io.projectreactor</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>io.reactivex.rxjava3</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>javax.cache</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>net.bytebuddy</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.jodd</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.reactivestreams</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-core</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-hazelcast</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-redis</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <!-- For the Redisson of the tests' application. -->
    <dependency>
      <groupId>javax.cache</groupId>
      <artifactId>cache-api</artifactId>
      <version>1.1.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.esotericsoftware</groupId>
      <artifactId>kryo</artifactId>
      <version>5.7.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Named .zip, so that nothing that scans for jars looks inside. -->
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <attach>false</attach>
              <finalName>store</finalName>
              <outputDirectory>${project.build.outputDirectory}/dev/weir/bundle</outputDirectory>
              <descriptors>
                <descriptor>src/nested/hazelcast.xml</descriptor>
                <descriptor>src/nested/redis.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <excludes>
            <exclude>dev/weir/bundle/slf4j/**</exclude>
          </excludes>
        </configuration>
      </plugin>
      <!-- Other versions of the stores' libraries, for the tests' application. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <skip>${skipTests}</skip>
              <outputDirectory>${project.build.directory}/application</outputDirectory>
              <artifactItems>
                <artifactItem><groupId>com.hazelcast</groupId><artifactId>hazelcast</artifactId><version>5.3.8</version></artifactItem>
                <artifactItem><groupId>org.redisson</groupId><artifactId>redisson</artifactId><version>4.3.1</version></artifactItem>
                <artifactItem><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>2.0.9</version></artifactItem>
                <artifactItem><groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>2.0.9</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-buffer</artifactId><version>${older.netty}</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-codec</artifactId><version>${older.netty}</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-codec-dns</artifactId><version>${older.netty}</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-common</artifactId><version>${older.netty}</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-handler</artifactId><version>${older.netty}</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-resolver</artifactId><version>${older.netty}</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-resolver-dns</artifactId><version>${older.netty}</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-transport</artifactId><version>${older.netty}</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-transport-native-unix-common</artifactId><version>${older.netty}</version></artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
