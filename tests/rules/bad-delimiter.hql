CREATE TABLE a (n INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY '||';
--                                                               ^^^^
CREATE TABLE b (n INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t';
--                                                               ^^^^^
-- fixed: CREATE TABLE b (n INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';
CREATE TABLE c (n INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY '1';
--                                                               ^^^
CREATE TABLE d (n INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY '§';
--                                                               ^^^
CREATE TABLE e (n ARRAY<INT>) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY ',';
--                                                                                                         ^^^
INSERT OVERWRITE DIRECTORY '/out' ROW FORMAT DELIMITED FIELDS TERMINATED BY '^A' SELECT 1;
--                                                                          ^^^^
CREATE TABLE f (n INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY ',';
CREATE TABLE g (n INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\u0001' COLLECTION ITEMS TERMINATED BY '\2';
CREATE TABLE h (n INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY '${delimiter}';
CREATE TABLE i (n INT) ROW FORMAT SERDE 'x.MultiDelimitSerDe' WITH SERDEPROPERTIES ('field.delim'='||');
