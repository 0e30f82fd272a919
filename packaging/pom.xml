<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>furrow</groupId>
    <artifactId>furrow</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>furrow-packaging</artifactId>
  <name>Furrow packaging</name>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>furrow</groupId>
      <artifactId>furrow-app</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Every jar that Furrow needs to run, in one folder. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
