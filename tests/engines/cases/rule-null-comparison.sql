-- Generated from the rule's example.
-- engines: hive4
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE VIEW ships AS SELECT 'Vega' AS name;
SELECT name FROM ships WHERE name <> NULL;
CREATE DATABASE good;
USE good;
--@ good
CREATE VIEW ships AS SELECT 'Vega' AS name;
SELECT name FROM ships WHERE name IS NOT NULL;
