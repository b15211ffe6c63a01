<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>drop-in</id>
  <formats>
    <format>zip</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <!-- From the execution's archiveBaseDirectory. -->
    <fileSet>
      <directory>.</directory>
      <outputDirectory>WEB-INF/lib</outputDirectory>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>${project.basedir}/src/zip/weir.example.yaml</source>
      <outputDirectory>WEB-INF</outputDirectory>
    </file>
  </files>
  <!-- The bundle has the licences of the engine's libraries and of the stores'. -->
  <dependencySets>
    <dependencySet>
      <includes>
        <include>dev.weir:weir-bundle</include>
      </includes>
      <outputDirectory>WEB-INF</outputDirectory>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>weir-licenses/**</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
