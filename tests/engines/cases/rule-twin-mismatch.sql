-- Generated from the rule's example.
-- engines: hive4
--! write bad/in/data 1,250\n
CREATE DATABASE bad;
USE bad;
--@ bad
-- hivelint: key ref
CREATE EXTERNAL TABLE raw_fees (ref STRING, fee STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/bad/in';
CREATE EXTERNAL TABLE fees (fee INT, ref INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/bad/in';
SELECT fee FROM fees;
--! write good/in/data 1,250\n
CREATE DATABASE good;
USE good;
--@ good
-- hivelint: key ref
CREATE EXTERNAL TABLE raw_fees (ref STRING, fee STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/good/in';
CREATE EXTERNAL TABLE fees (ref INT, fee INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/good/in';
SELECT fee FROM fees;
