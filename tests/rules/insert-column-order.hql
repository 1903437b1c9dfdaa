CREATE TABLE t (id INT, parent_id INT, name STRING);
INSERT INTO t SELECT name, parent_id, s.id FROM s;
--                   ^^^^
-- fixed: INSERT INTO t SELECT s.id, parent_id, name FROM s;
INSERT INTO t SELECT parent_id, id, name FROM s;
--                   ^^^^^^^^^
SELECT a, b FROM s UNION ALL SELECT b, a FROM r;
--                                  ^
-- fixed: SELECT a, b FROM s UNION ALL SELECT a, b FROM r;
INSERT INTO t SELECT next_id, id, name FROM s;
INSERT INTO t SELECT a, b, c FROM s;
INSERT INTO t (name, id) SELECT name, id FROM s;
UPDATE t SET id = parent_id, parent_id = id;
