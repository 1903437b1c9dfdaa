-- Generated from the rule's example.
-- engines: hive4 spark
CREATE DATABASE bad;
USE bad;
--@ bad
SELECT '42' RLIKE '^\d+$';
CREATE DATABASE good;
USE good;
--@ good
SELECT '42' RLIKE '^\\d+$';
