-- Generated from the rule's example.
-- engines: hive4 spark
CREATE DATABASE bad;
USE bad;
--@ bad
SELECT regexp_replce('a', 'a', 'b');
CREATE DATABASE good;
USE good;
--@ good
SELECT regexp_replace('a', 'a', 'b');
