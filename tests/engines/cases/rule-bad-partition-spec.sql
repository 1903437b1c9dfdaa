-- Generated from the rule's example.
-- engines: hive4 spark
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE TABLE calls (hull INT) PARTITIONED BY (dt STRING);
ALTER TABLE calls ADD PARTITION (day='2024-05-01');
CREATE DATABASE good;
USE good;
--@ good
CREATE TABLE calls (hull INT) PARTITIONED BY (dt STRING);
ALTER TABLE calls ADD PARTITION (dt='2024-05-01');
