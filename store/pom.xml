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

  <artifactId>daybreak-store</artifactId>
  <description>A SQL table for each kind of record, and their migrations.</description>

  <dependencies>
    <dependency>
      <groupId>dev.daybreak</groupId>
      <artifactId>daybreak-watch</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jdbi</groupId>
      <artifactId>jdbi3-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.flywaydb</groupId>
      <artifactId>flyway-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
    </dependency>
    <dependency>
      <groupId>org.flywaydb</groupId>
      <artifactId>flyway-database-postgresql</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.daybreak</groupId>
      <artifactId>daybreak-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.daybreak</groupId>
      <artifactId>daybreak-formats</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
