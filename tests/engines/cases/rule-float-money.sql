-- Generated from the rule's example.
-- engines: hive4
--! write bad/in/data 1234567.89\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE sales (price FLOAT) LOCATION '${dir}/bad/in';
SELECT price FROM sales;
--! write good/in/data 1234567.89\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE sales (price DECIMAL(18,2)) LOCATION '${dir}/good/in';
SELECT price FROM sales;
