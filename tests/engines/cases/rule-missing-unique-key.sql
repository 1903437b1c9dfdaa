-- Generated from the rule's example.
-- engines: hive4
--! write bad/in/data 1,Vega,10\n2,Vega,20\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE raw_fees (ref INT, ship STRING, fee STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/bad/in';
CREATE EXTERNAL TABLE fees (ref INT, ship STRING, fee INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/bad/in';
SELECT count(*) FROM raw_fees r JOIN fees f ON r.ship = f.ship WHERE r.fee <> CAST(f.fee AS STRING);
--! write good/in/data 1,Vega,10\n2,Vega,20\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE raw_fees (ref INT, ship STRING, fee STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/good/in';
-- hivelint: key ref
CREATE EXTERNAL TABLE fees (ref INT, ship STRING, fee INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/good/in';
SELECT count(*) FROM raw_fees r JOIN fees f ON r.ref = f.ref WHERE r.fee <> CAST(f.fee AS STRING);
