-- Generated from the rule's example.
-- engines: hive3 hive4
--! acid
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE TABLE stock (id INT) STORED AS PARQUET TBLPROPERTIES ('transactional'='true');
CREATE DATABASE good;
USE good;
--@ good
CREATE TABLE stock (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
