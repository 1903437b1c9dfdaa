SELECT 1 FROM t WHERE dt = 2017-02-03;
--                         ^^^^^^^^^^
-- fixed: SELECT 1 FROM t WHERE dt = '2017-02-03';
SET hivevar:day=2017-02-03;
SELECT 1 FROM t WHERE dt = ${day} OR dt = '${day}';
--                         ^^^^^^
SELECT 2017 - 2 - 3, 100-2-3;
