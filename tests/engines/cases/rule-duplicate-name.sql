-- Generated from the rule's example.
-- engines: hive4 spark
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE TABLE calls (hull INT, day STRING) PARTITIONED BY (day STRING);
CREATE DATABASE good;
USE good;
--@ good
CREATE TABLE calls (hull INT) PARTITIONED BY (day STRING);
