-- Generated from the rule's example.
-- engines: hive4
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE TABLE ships (name STRING, tons INT);
SELECT name, tons, FROM ships;
CREATE DATABASE good;
USE good;
--@ good
CREATE TABLE ships (name STRING, tons INT);
SELECT name, tons FROM ships;
