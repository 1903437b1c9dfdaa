-- hivelint: engine hive3
CREATE TABLE t (time STRING);
--              ^^^^
-- fixed: CREATE TABLE t (`time` STRING);
SELECT _c0 FROM t;
--     ^^^
-- fixed: SELECT `_c0` FROM t;
CREATE TABLE t (n INT) USING parquet;
--                     ^^^^^
CREATE TRANSACTIONAL TABLE t (n INT);
--     ^^^^^^^^^^^^^
CREATE TABLE t (`time` STRING, qualify INT);
