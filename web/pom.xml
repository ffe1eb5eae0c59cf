<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.daybreak</groupId>
    <artifactId>daybreak-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>daybreak-web</artifactId>
  <description>The HTTP API and the web pages.</description>

  <dependencies>
    <dependency>
      <groupId>dev.daybreak</groupId>
      <artifactId>daybreak-watch</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.daybreak</groupId>
      <artifactId>daybreak-formats</artifactId>
    </dependency>
    <dependency>
      <groupId>io.javalin</groupId>
      <artifactId>javalin</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.daybreak</groupId>
      <artifactId>daybreak-metrics</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.daybreak</groupId>
      <artifactId>daybreak-probe</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
    </dependency>
    <dependency>
      <groupId>gg.jte</groupId>
      <artifactId>jte-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.daybreak</groupId>
      <artifactId>daybreak-http</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.daybreak</groupId>
      <artifactId>daybreak-simulation</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.nimbusds</groupId>
      <artifactId>oauth2-oidc-sdk</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>gg.jte</groupId>
        <artifactId>jte-maven-plugin</artifactId>
        <version>3.2.5</version>
        <configuration>
          <sourceDirectory>${project.basedir}/src/main/jte</sourceDirectory>
          <contentType>Html</contentType>
          <packageName>dev.daybreak.web.template</packageName>
          <trimControlStructures>true</trimControlStructures>
        </configuration>
        <executions>
          <execution>
            <phase>generate-sources</phase>
            <goals>
              <goal>generate</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
