CREATE TABLE t (a INT, b INT) PARTITIONED BY (dt STRING);
INSERT INTO t PARTITION (dt) SELECT 1, 2;
--                           ^^^^^^^^^^^
INSERT INTO t PARTITION (dt='1') VALUES (1, 2), (1, 2, 3);
--                                              ^^^^^^^^^
INSERT INTO t (a, dt) SELECT 1;
--                    ^^^^^^^^
SELECT 1, 2 UNION ALL SELECT 1;
--                    ^^^^^^^^
CREATE VIEW v (x) AS SELECT a, b FROM t;
--            ^^^
INSERT INTO t PARTITION (dt='1') SELECT explode(map(1, 2));
INSERT INTO t SELECT * FROM t;
INSERT INTO t SELECT * FROM elsewhere;
INSERT INTO t SELECT ${columns} FROM t;
