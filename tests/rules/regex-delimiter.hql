SELECT split(a, '|') FROM t;
--              ^^^
-- fixed: SELECT split(a, '\\|') FROM t;
SELECT split(a, '.'), str_to_map(a, '||', ':'), regexp_replace(a, '.', '') FROM t;
--              ^^^
--                                  ^^^^
--                                                                ^^^
SELECT split(a, ',|;'), split(a, '[|]'), split(a, '\\.'), split(a, ' +'), regexp_replace(a, '.', '*') FROM t;
