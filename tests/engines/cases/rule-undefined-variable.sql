-- Generated from the rule's example.
-- engines: hive3 spark
CREATE DATABASE bad;
USE bad;
--@ bad
SET day=2024-01-01;
SELECT '${day}';
CREATE DATABASE good;
USE good;
--@ good
SET day=2024-01-01;
SELECT '${hiveconf:day}';
