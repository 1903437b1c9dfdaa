-- Generated from the rule's example.
-- engines: hive4
CREATE DATABASE bad;
USE bad;
--@ bad
SET hive.strict.checks.no.partition.filter=true;
CREATE TABLE calls (hull INT) PARTITIONED BY (dt STRING);
SELECT hull FROM calls WHERE hull = 3;
CREATE DATABASE good;
USE good;
--@ good
SET hive.strict.checks.no.partition.filter=true;
CREATE TABLE calls (hull INT) PARTITIONED BY (dt STRING);
SELECT hull FROM calls WHERE hull = 3 AND dt = '2024-05-01';
