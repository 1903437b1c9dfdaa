-- Generated from the rule's example.
-- engines: hive4
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE VIEW ships AS SELECT 7 AS hull, 900 AS tons;
SELECT hull
       tons
FROM ships;
CREATE DATABASE good;
USE good;
--@ good
CREATE VIEW ships AS SELECT 7 AS hull, 900 AS tons;
SELECT hull,
       tons
FROM ships;
