-- Generated from the rule's example.
-- engines: hive2 hive4 spark
--! write bad/in/data 9007199254740993\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE tickets (ref BIGINT) LOCATION '${dir}/bad/in';
CREATE TABLE scans AS SELECT '9007199254740992' AS ref;
SELECT count(*) FROM tickets t JOIN scans s ON t.ref = s.ref;
--! write good/in/data 9007199254740993\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE tickets (ref BIGINT) LOCATION '${dir}/good/in';
CREATE TABLE scans AS SELECT '9007199254740992' AS ref;
SELECT count(*) FROM tickets t JOIN scans s ON t.ref = CAST(s.ref AS BIGINT);
