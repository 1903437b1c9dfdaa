-- Generated from the rule's example.
-- engines: hive2 hive4
--! write bad/in/data 7\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE archive (hull INT) LOCATION '${dir}/bad/in';
CREATE TABLE scratch (hull INT) LOCATION '${dir}/bad/in';
DROP TABLE scratch;
SELECT hull FROM archive;
--! write good/in/data 7\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE archive (hull INT) LOCATION '${dir}/good/in';
CREATE EXTERNAL TABLE scratch (hull INT) LOCATION '${dir}/good/in';
DROP TABLE scratch;
SELECT hull FROM archive;
