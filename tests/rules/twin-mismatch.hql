CREATE EXTERNAL TABLE raw (a STRING, b STRING) LOCATION '/in';
CREATE EXTERNAL TABLE same (a INT, b INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\001' LOCATION '/in';
CREATE EXTERNAL TABLE renamed (x INT, y INT) LOCATION '/in';
CREATE EXTERNAL TABLE longer (a INT, b INT, c INT) LOCATION '/in';
--                    ^^^^^^
CREATE EXTERNAL TABLE swapped (b INT, a INT) LOCATION '/in';
--                    ^^^^^^^
CREATE EXTERNAL TABLE commas (a INT, b INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/in';
--                    ^^^^^^
CREATE EXTERNAL TABLE regex (a INT, b INT) ROW FORMAT SERDE 'x.RegexSerDe' LOCATION '/in';
--                    ^^^^^
