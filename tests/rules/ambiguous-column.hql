CREATE TABLE t (hull INT, name STRING);
CREATE TABLE u (hull INT, depth INT);
SELECT hull, name FROM t JOIN u ON t.hull = u.hull;
--     ^^^^
SELECT hull FROM t JOIN u USING (hull);
SELECT t.hull FROM t JOIN u ON t.hull = u.hull ORDER BY hull;
SELECT hull FROM t LEFT SEMI JOIN u ON t.hull = u.hull;
SELECT 1 FROM t WHERE hull IN (SELECT hull FROM u);
SELECT u.`h.*` FROM t JOIN u ON t.hull = u.hull ORDER BY hull;
