-- Generated from the rule's example.
-- engines: hive4
--! write bad/in/data millis=50\nmillis=1000\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE gate_log (d MAP<STRING,STRING>)
ROW FORMAT DELIMITED MAP KEYS TERMINATED BY '=' LOCATION '${dir}/bad/in';
SELECT d['millis'] FROM gate_log WHERE d['millis'] >= '400';
--! write good/in/data millis=50\nmillis=1000\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE gate_log (d MAP<STRING,STRING>)
ROW FORMAT DELIMITED MAP KEYS TERMINATED BY '=' LOCATION '${dir}/good/in';
SELECT d['millis'] FROM gate_log WHERE CAST(d['millis'] AS INT) >= 400;
