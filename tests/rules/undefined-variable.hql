-- hivelint: engine hive3
SET day=1;
SET hivevar:region=north;
SET passed=${passed};
SET table_a=x;
SELECT '${day}', '${hiveconf:region}', '${regoin}';
--      ^^^^^^
--                ^^^^^^^^^^^^^^^^^^
--                                      ^^^^^^^^^
SELECT '${hiveconf:day}', '${region}', '${passed}', '${input}', '${hiveconf:table_b}';
