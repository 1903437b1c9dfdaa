-- Whole queries run, and nothing of harness-acid is left.
--! sort
--! write people/part-0 1,Ada\n2,Zo\xc3\xab\n
--@ no tables
SHOW TABLES;
CREATE DATABASE shop;
CREATE EXTERNAL TABLE t (id INT, name STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '${dir}/people';
CREATE TABLE shop.ages STORED AS ORC AS SELECT id, id * 20 AS age FROM t;
--@ a join that needs the cost-based optimiser
SELECT name, sum(age) FROM t JOIN shop.ages USING (id) GROUP BY name;
--@ an error does not stop the script
SELECT nothing FROM t;
--@ files
--! files people
