-- Generated from the rule's example.
-- engines: hive2 hive4 spark
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE TABLE ships (hull INT, name STRING, tons INT);
CREATE TABLE berths (hull INT, depth INT);
SELECT size(name) FROM ships;
CREATE DATABASE good;
USE good;
--@ good
CREATE TABLE ships (hull INT, name STRING, tons INT);
CREATE TABLE berths (hull INT, depth INT);
SELECT length(name) FROM ships;
