CREATE TABLE a (n INT, d DATE) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
--                                              ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
CREATE TABLE b (n STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
ALTER TABLE b ADD COLUMNS (m INT);
--                           ^^^
ALTER TABLE a SET TBLPROPERTIES ('a'='b');
