-- hivelint: engine spark
CREATE TABLE t (a INT) PARTITIONED BY (d INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
CREATE TABLE mm (a INT) TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only');
INSERT INTO t PARTITION (d=1) VALUES (1);
--                       ^^^
UPDATE t SET d = 2;
--           ^
UPDATE t SET a = (SELECT 1);
--               ^^^^^^^^^^
DELETE FROM mm;
--          ^^
MERGE INTO t USING s ON t.a = s.a WHEN MATCHED THEN DELETE WHEN MATCHED THEN UPDATE SET a = 1;
--                                ^^^^^^^^^^^^^^^^^^^^^^^^
INSERT INTO t PARTITION (d) VALUES (1, 1);
UPDATE t SET a = 1;
