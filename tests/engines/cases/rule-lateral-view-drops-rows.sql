-- Generated from the rule's example.
-- engines: hive4
--! write bad/in/data Vega\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE ships (name STRING, crew ARRAY<STRING>) LOCATION '${dir}/bad/in';
SELECT name FROM ships LATERAL VIEW explode(crew) c AS sailor;
--! write good/in/data Vega\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE ships (name STRING, crew ARRAY<STRING>) LOCATION '${dir}/good/in';
SELECT name FROM ships LATERAL VIEW OUTER explode(crew) c AS sailor;
