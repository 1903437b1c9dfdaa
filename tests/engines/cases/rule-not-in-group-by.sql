-- Generated from the rule's example.
-- engines: hive4 spark
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE TABLE ships (hull INT, name STRING, tons INT);
CREATE TABLE berths (hull INT, depth INT);
SELECT name, tons, count(*) FROM ships GROUP BY name;
CREATE DATABASE good;
USE good;
--@ good
CREATE TABLE ships (hull INT, name STRING, tons INT);
CREATE TABLE berths (hull INT, depth INT);
SELECT name, max(tons), count(*) FROM ships GROUP BY name;
