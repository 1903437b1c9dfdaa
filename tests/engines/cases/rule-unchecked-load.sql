-- Generated from the rule's example.
-- engines: hive4
--! write bad/in/data 7a\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE calls (berth INT) LOCATION '${dir}/bad/in';
SELECT berth FROM calls;
--! write good/in/data 7a\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE calls (berth INT) LOCATION '${dir}/good/in';
CREATE EXTERNAL TABLE raw_calls (berth STRING) LOCATION '${dir}/good/in';
SELECT berth FROM raw_calls;
