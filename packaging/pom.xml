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
              <stripVersion>true</stripVersion>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- The list of libraries and their licences, which ships with the installers. -->
      <id>licences</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>license-maven-plugin</artifactId>
            <version>2.7.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>add-third-party</goal>
                </goals>
                <configuration>
                  <acceptPomPackaging>true</acceptPomPackaging>
                  <excludedGroups>furrow</excludedGroups>
                  <excludedScopes>test,provided</excludedScopes>
                  <force>true</force>
                  <outputDirectory>${project.build.directory}</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
