-- Generated from the rule's example.
-- engines: hive4
--! write bad/in/data 1\n\\N\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE berths (hull INT) LOCATION '${dir}/bad/in';
CREATE VIEW ships AS SELECT 2 AS hull;
SELECT s.hull FROM ships s WHERE s.hull NOT IN (SELECT b.hull FROM berths b);
--! write good/in/data 1\n\\N\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE berths (hull INT) LOCATION '${dir}/good/in';
CREATE VIEW ships AS SELECT 2 AS hull;
SELECT s.hull FROM ships s WHERE NOT EXISTS (SELECT 1 FROM berths b WHERE b.hull = s.hull);
