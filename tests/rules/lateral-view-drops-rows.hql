SELECT 1 FROM t LATERAL VIEW explode(xs) v AS x;
--                           ^^^^^^^^^^^
-- fixed: SELECT 1 FROM t LATERAL VIEW OUTER explode(xs) v AS x;
SELECT 1 FROM t LATERAL VIEW OUTER explode(xs) v AS x LATERAL VIEW explode(array(1)) w AS y;
SELECT 1 FROM t LATERAL VIEW json_tuple(j, 'a') v AS a;
