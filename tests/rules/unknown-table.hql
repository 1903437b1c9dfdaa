CREATE TABLE ships (a INT);
WITH c AS (SELECT 1) SELECT 1 FROM ships, c, ${source}, shps;
--                                                      ^^^^
DROP TABLE IF EXISTS old;
DROP TABLE ships;
INSERT INTO ships VALUES (1);
--          ^^^^^
