-- hivelint: engine hive2
CREATE TABLE t (a INT) PARTITIONED BY (y INT, m INT);
CREATE TABLE flat (a INT);
INSERT INTO t PARTITION (y=1, a=1) SELECT 1;
--                            ^
INSERT INTO flat PARTITION (y=1) SELECT 1;
--               ^^^^^^^^^^^^^^^
INSERT INTO t SELECT 1, 2, 3;
--          ^
ALTER TABLE t ADD PARTITION (y=1);
--                ^^^^^^^^^^^^^^^
ALTER TABLE t DROP PARTITION (y<1);
INSERT INTO t PARTITION (${partition}) SELECT 1;
