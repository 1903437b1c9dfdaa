-- Generated from the rule's example.
-- engines: hive2 hive4
--! write bad/in/data 7,Ana\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE calls (hull INT) PARTITIONED BY (dt STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
ALTER TABLE calls ADD PARTITION (dt='1') LOCATION '${dir}/bad/in';
ALTER TABLE calls ADD COLUMNS (pilot STRING);
SELECT pilot FROM calls WHERE dt = '1';
--! write good/in/data 7,Ana\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE calls (hull INT) PARTITIONED BY (dt STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
ALTER TABLE calls ADD PARTITION (dt='1') LOCATION '${dir}/good/in';
ALTER TABLE calls ADD COLUMNS (pilot STRING) CASCADE;
SELECT pilot FROM calls WHERE dt = '1';
