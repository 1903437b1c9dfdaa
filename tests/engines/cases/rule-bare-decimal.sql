-- Generated from the rule's example.
-- engines: hive4 spark
--! write bad/in/data 12.75\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE fees (rate DECIMAL) LOCATION '${dir}/bad/in';
SELECT rate FROM fees;
--! write good/in/data 12.75\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE fees (rate DECIMAL(18,2)) LOCATION '${dir}/good/in';
SELECT rate FROM fees;
