-- Generated from the rule's example.
-- engines: hive4 spark
--! write bad/in/data 3999456772\n
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE EXTERNAL TABLE scans (ticket BIGINT) LOCATION '${dir}/bad/in';
CREATE TABLE entries (ticket INT);
INSERT INTO entries SELECT ticket FROM scans;
SELECT ticket FROM entries;
--! write good/in/data 3999456772\n
CREATE DATABASE good;
USE good;
--@ good
CREATE EXTERNAL TABLE scans (ticket BIGINT) LOCATION '${dir}/good/in';
CREATE TABLE entries (ticket BIGINT);
INSERT INTO entries SELECT ticket FROM scans;
SELECT ticket FROM entries;
