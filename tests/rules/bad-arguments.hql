CREATE TABLE t (name STRING, crew ARRAY<STRING>);
SELECT size(name) FROM t;
--          ^^^^
SELECT name[0] FROM t;
--     ^^^^
SELECT if(true, 1) FROM t;
--     ^^^^^^^^^^^
SELECT size(crew), size(NULL), if(${arguments}), my_udf(name) FROM t;
SELECT size(anything) FROM elsewhere;
