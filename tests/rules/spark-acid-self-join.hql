-- hivelint: engine spark
CREATE TABLE t (a INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
CREATE TABLE plain (a INT) STORED AS ORC;
CREATE VIEW v AS SELECT a FROM t;
SELECT 1 FROM t JOIN v ON t.a = v.a;
--                   ^
WITH c AS (SELECT a FROM t) SELECT a FROM c UNION ALL SELECT a FROM c;
--                                                                  ^
INSERT INTO plain SELECT a FROM t WHERE a IN (SELECT a FROM t);
--                                                          ^
INSERT INTO t SELECT a FROM t WHERE a IN (SELECT a FROM t);
WITH unused AS (SELECT a FROM t) SELECT a FROM t;
SELECT 1 FROM plain p JOIN plain q ON p.a = q.a;
