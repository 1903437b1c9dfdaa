-- Generated from the rule's example.
-- engines: hive4 spark
CREATE DATABASE bad;
USE bad;
--@ bad
SELECT split('ab|cd', '|')[0];
CREATE DATABASE good;
USE good;
--@ good
SELECT split('ab|cd', '\\|')[0];
