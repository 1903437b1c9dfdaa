-- Generated from the rule's example.
-- engines: hive2 hive4 spark
CREATE DATABASE bad;
USE bad;
--@ bad
SELECT CAST('03/11/2021' AS DATE);
CREATE DATABASE good;
USE good;
--@ good
SELECT CAST('2021-03-11' AS DATE);
