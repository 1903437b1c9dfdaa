-- Generated from the rule's example.
-- engines: hive4
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE VIEW calls AS SELECT '2017-02-03' AS dt;
SELECT dt FROM calls WHERE dt = 2017-02-03;
CREATE DATABASE good;
USE good;
--@ good
CREATE VIEW calls AS SELECT '2017-02-03' AS dt;
SELECT dt FROM calls WHERE dt = '2017-02-03';
