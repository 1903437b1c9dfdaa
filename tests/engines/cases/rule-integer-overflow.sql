-- Generated from the rule's example.
-- engines: hive4 spark
CREATE DATABASE bad;
USE bad;
--@ bad
SELECT 90 * 86400 * 1000;
CREATE DATABASE good;
USE good;
--@ good
SELECT 90L * 86400 * 1000;
