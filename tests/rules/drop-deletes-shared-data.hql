CREATE TABLE managed (a INT) LOCATION '/in';
CREATE EXTERNAL TABLE purged (a INT) LOCATION '/in' TBLPROPERTIES ('external.table.purge'='true');
CREATE EXTERNAL TABLE kept (a INT) LOCATION '/in/';
CREATE TABLE last (a INT) LOCATION '/in';
DROP TABLE managed;
--         ^^^^^^^
DROP TABLE purged;
--         ^^^^^^
DROP TABLE kept;
DROP TABLE last;
