-- hivelint: engine hive2
CREATE EXTERNAL TABLE a (n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
--                                                           ^^^^^^^^^^^^^^^^^^^^^^
CREATE TABLE b (n INT) STORED AS TEXTFILE TBLPROPERTIES ('transactional'='true');
--                                                       ^^^^^^^^^^^^^^^^^^^^^^
CREATE TABLE c (n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
--                                                  ^^^^^^^^^^^^^^^^^^^^^^
CREATE TABLE d (n INT) CLUSTERED BY (n) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
CREATE TABLE e (n INT) STORED AS ${format} TBLPROPERTIES ('transactional'='true');
