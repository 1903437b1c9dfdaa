CREATE TABLE ships (hull SERIAL);
--                       ^^^^^^ note
SELECT a, FROM t;
