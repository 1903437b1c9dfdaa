-- Tables over the files in data/, which a case copies to its own folder.

-- hivelint: key id
CREATE EXTERNAL TABLE scalars (
  id INT, tiny TINYINT, big BIGINT, single FLOAT, wide DOUBLE, amount DECIMAL(5,2), flag BOOLEAN,
  day DATE, moment TIMESTAMP, code CHAR(3), label VARCHAR(4), note STRING, bytes BINARY)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '|'
LOCATION '${dir}/data/scalars';

-- hivelint: key id
CREATE EXTERNAL TABLE nested (
  id INT, xs ARRAY<INT>, tags ARRAY<STRING>, prices MAP<STRING, DECIMAL(4,1)>, names MAP<INT, STRING>,
  place STRUCT<city: VARCHAR(4), `date`: DATE>, items ARRAY<STRUCT<sku: STRING, n: TINYINT>>,
  series MAP<STRING, ARRAY<INT>>)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' COLLECTION ITEMS TERMINATED BY ';' MAP KEYS TERMINATED BY ':'
LOCATION '${dir}/data/nested';

-- hivelint: key id
CREATE EXTERNAL TABLE escaped (id INT, name VARCHAR(3), n INT, sizes MAP<STRING, INT>, rest VARCHAR(5))
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '\\'
  COLLECTION ITEMS TERMINATED BY '|' MAP KEYS TERMINATED BY '=' NULL DEFINED AS 'n/a'
LOCATION '${dir}/data/escaped'
TBLPROPERTIES ('serialization.last.column.takes.rest' = 'true');

CREATE EXTERNAL TABLE ragged (id INT, `order` INT, `it's odd` STRING, `from` DATE)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
LOCATION '${dir}/data/ragged'
TBLPROPERTIES ('skip.header.line.count' = '1');

-- hivelint: key id
CREATE EXTERNAL TABLE legacy (id INT, town VARCHAR(5), seen TIMESTAMP)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '${dir}/data/legacy'
TBLPROPERTIES ('serialization.encoding' = 'ISO-8859-1', 'skip.footer.line.count' = '1',
  'timestamp.formats' = 'dd/MM/yyyy HH:mm,millis');

-- hivelint: key id
CREATE EXTERNAL TABLE thorn (id INT, n INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '-2'
LOCATION '${dir}/data/thorn';

-- hivelint: key month, id
CREATE EXTERNAL TABLE visits (id INT, n TINYINT) PARTITIONED BY (month INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '${dir}/data/visits';
ALTER TABLE visits ADD PARTITION (month = 3) LOCATION '${dir}/data/visits-moved';
MSCK REPAIR TABLE visits;

-- hivelint: key id
CREATE EXTERNAL TABLE members (id INT, age TINYINT, joined DATE)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '${dir}/data/members';

CREATE EXTERNAL TABLE members_raw (id INT, age STRING, joined STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '${dir}/data/members';

CREATE EXTERNAL TABLE sales_landing (sale STRING, remark STRING, total STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '${dir}/data/sales';

-- hivelint: key id
CREATE TABLE sales (id INT, amount DECIMAL(5,2)) STORED AS ORC;
