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

  <artifactId>daybreak-channels</artifactId>
  <description>One package for each chat or phone service.</description>

  <dependencies>
    <dependency>
      <groupId>dev.daybreak</groupId>
      <artifactId>daybreak-http</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.angus</groupId>
      <artifactId>angus-mail</artifactId>
    </dependency>
    <dependency>
      <groupId>com.icegreen</groupId>
      <artifactId>greenmail</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
