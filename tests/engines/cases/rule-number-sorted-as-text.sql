-- Generated from the rule's example.
-- engines: hive4
--! write bad/in/data 50\n1000\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE sales (amount STRING) LOCATION '${dir}/bad/in';
SELECT max(amount) FROM sales;
--! write good/in/data 50\n1000\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE sales (amount STRING) LOCATION '${dir}/good/in';
SELECT max(CAST(amount AS DECIMAL(18,2))) FROM sales;
