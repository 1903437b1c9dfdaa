-- Generated from the rule's example.
-- engines: hive2 hive4
CREATE DATABASE bad;
USE bad;
--@ bad
SELECT date_format('2019-12-30', 'YYYY-MM-dd');
CREATE DATABASE good;
USE good;
--@ good
SELECT date_format('2019-12-30', 'yyyy-MM-dd');
