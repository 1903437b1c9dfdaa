-- Generated from the rule's example.
-- engines: hive4 spark
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE TABLE ships (hull INT, name STRING, tons INT);
CREATE TABLE berths (hull INT, depth INT);
INSERT INTO berths SELECT hull, tons, name FROM ships;
CREATE DATABASE good;
USE good;
--@ good
CREATE TABLE ships (hull INT, name STRING, tons INT);
CREATE TABLE berths (hull INT, depth INT);
INSERT INTO berths SELECT hull, tons FROM ships;
