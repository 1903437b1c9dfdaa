CREATE TABLE t (amount STRING, draught STRING, name STRING, user_id STRING) PARTITIONED BY (total STRING);
SELECT max(amount), max(name), max(total) FROM t;
--         ^^^^^^
SELECT 1 FROM t WHERE user_id > 5 AND draught * 2 > 1 ORDER BY draught, user_id;
--                                                             ^^^^^^^
SELECT 1 FROM t WHERE amount >= '400' AND amount <> '3';
--                    ^^^^^^
