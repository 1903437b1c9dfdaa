-- Generated from the rule's example.
-- engines: hive2 hive4 spark
CREATE DATABASE bad;
USE bad;
--@ bad
SELECT 'it''s';
CREATE DATABASE good;
USE good;
--@ good
SELECT 'it\'s';
