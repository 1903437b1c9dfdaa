-- Generated from the rule's example.
-- engines: hive2 hive4
--! write bad/in/data Vega\t7\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE calls (ship STRING, berth INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' LOCATION '${dir}/bad/in';
SELECT berth FROM calls;
--! write good/in/data Vega\t7\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE calls (ship STRING, berth INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' LOCATION '${dir}/good/in';
SELECT berth FROM calls;
