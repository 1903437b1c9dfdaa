SELECT a, FROM t;
--      ^
-- fixed: SELECT a FROM t;
SELECT a，b FROM t;
--      ^
-- fixed: SELECT a,b FROM t;
SELECT a FROM t # why
--              ^
;
SELECT '船名', “x” FROM t;
--           ^
SELECT a FROM t;
--      ^
-- fixed: SELECT a FROM t;
SELECT a FROM t WHER a = 1;
--              ^^^^
CREATE TABLE u (a INT b STRING);
--                    ^
SELECT (1 + 2 FROM t;
--     ^
SELECT 1 + 2) FROM t;
--          ^
SELECT 'never closed FROM t;
--     ^^^^^^^^^^^^^^^^^^^^
SELECT 'the next statement is still read' FROM t;
DROP TABLE a
--         ^
DROP TABLE b;
SELECT a FROM db.``;
--               ^^
  ADD lib.jar;
--^^^^^^^^^^^
SELECT a FROM ${source} WHERE (a = ${x};
--                            ^
# Beeline takes this line as a comment.
SET mapreduce.job.name=it's #1 -- and so on;
dfs -rm /tmp/*;
!connect jdbc:hive2://host/;principal=hive
SELECT ${distinct} a + 1 FROM t ${join} u ON t.a = u.a WHERE a ${op} 1 ${more} ORDER BY a ${direction};
INSERT OVERWRITE TABLE t ${partition} SELECT ${first} b, c FROM u;
CREATE ${external} TABLE t_${n} (${columns}) PARTITIONED BY (${parts}) ${format};
SELECT {% for c in columns %}{{ c }}{% if not loop.last %},{% endif %}{% endfor %} FROM t;
SELECT {% if a %} x {% else %} y {% endif %} FROM t WHERE d = '{{ macros.ds_format(ds, '%Y', '%m') }}';
SELECT <#list columns as c>${c}<#if c_has_next>,</#if></#list> FROM $table;
SELECT \`(dt)?+.+\` FROM t;
SELECT a,FROM t;
--      ^
-- fixed: SELECT a FROM t;
