-- Generated from the rule's example.
-- engines: hive2 hive4
--! write bad/in/data 1,250\n2,junk\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE raw_fees (ref INT, fee STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/bad/in';
CREATE EXTERNAL TABLE fees (ref INT, fee INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/bad/in';
SELECT count(*) FROM raw_fees r JOIN fees f ON r.ref = f.ref WHERE f.fee IS NULL AND r.fee IS NOT NULL;
--! write good/in/data 1,250\n2,junk\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE raw_fees (ref INT, fee STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/good/in';
CREATE EXTERNAL TABLE fees (ref INT, fee INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/good/in';
CREATE TABLE staged AS SELECT * FROM fees;
SELECT count(*) FROM raw_fees r JOIN staged f ON r.ref = f.ref WHERE f.fee IS NULL AND r.fee IS NOT NULL;
