-- Generated from the rule's example.
-- engines: hive2 hive4
--! write bad/in/data 900\n1000\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE manifest (tons INT)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' LOCATION '${dir}/bad/in';
SELECT max(tons) FROM manifest;
--! write good/in/data 900\n1000\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE manifest (tons STRING)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' LOCATION '${dir}/good/in';
SELECT max(CAST(tons AS INT)) FROM manifest;
