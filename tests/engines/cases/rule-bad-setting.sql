-- Generated from the rule's example.
-- engines: hive4
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE TABLE calls (hull INT) PARTITIONED BY (dt STRING);
SET hive.mapred.mode=strcit;
SELECT hull FROM calls;
CREATE DATABASE good;
USE good;
--@ good
CREATE TABLE calls (hull INT) PARTITIONED BY (dt STRING);
SET hive.mapred.mode=strict;
SELECT hull FROM calls;
