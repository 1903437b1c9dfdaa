-- engines: hive2 hive3 hive4
-- Transactional tables work in the embedded Hives.
--! acid
--! sort
CREATE TABLE t (id INT, name STRING) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC
TBLPROPERTIES ('transactional' = 'true');
INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c');
UPDATE t SET name = 'z' WHERE id = 1;
DELETE FROM t WHERE id = 2;
--@ after an update and a delete
SELECT * FROM t;
