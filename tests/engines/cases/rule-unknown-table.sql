-- Generated from the rule's example.
-- engines: hive4
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE TABLE ships (hull INT, name STRING, tons INT);
CREATE TABLE berths (hull INT, depth INT);
SELECT name FROM shps;
CREATE DATABASE good;
USE good;
--@ good
CREATE TABLE ships (hull INT, name STRING, tons INT);
CREATE TABLE berths (hull INT, depth INT);
SELECT name FROM ships;
