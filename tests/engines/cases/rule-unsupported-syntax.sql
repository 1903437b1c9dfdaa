-- Generated from the rule's example.
-- engines: hive2 hive3
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE TABLE tides (time STRING);
CREATE DATABASE good;
USE good;
--@ good
CREATE TABLE tides (`time` STRING);
