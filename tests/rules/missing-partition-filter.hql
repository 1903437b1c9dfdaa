CREATE TABLE t (a INT) PARTITIONED BY (dt STRING);
SELECT a FROM t WHERE a = ${n};
--            ^ note
SELECT a FROM (SELECT a, dt AS day FROM t) s WHERE day = '1';
SELECT a FROM t WHERE ${filter};
SELECT max(dt) FROM t;
CREATE VIEW v AS SELECT a FROM t;
