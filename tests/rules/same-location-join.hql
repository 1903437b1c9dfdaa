CREATE EXTERNAL TABLE raw (a STRING) LOCATION '/in';
CREATE EXTERNAL TABLE same (a STRING) LOCATION '/in';
CREATE EXTERNAL TABLE typed (a INT) LOCATION '/in';
CREATE VIEW v AS SELECT a FROM typed;
SELECT 1 FROM raw r JOIN v ON r.a = v.a;
--                       ^
SELECT a FROM raw UNION ALL SELECT a FROM typed;
--                                        ^^^^^
SELECT 1 FROM raw r JOIN same s ON r.a = s.a;
SET hive.execution.engine=tez;
SELECT 1 FROM raw r JOIN typed t ON r.a = t.a;
