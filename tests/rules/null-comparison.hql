SELECT 1 FROM t WHERE a = NULL;
--                    ^^^^^^^^
-- fixed: SELECT 1 FROM t WHERE a IS NULL;
SELECT 1 FROM t WHERE a<>null;
--                    ^^^^^^^
-- fixed: SELECT 1 FROM t WHERE a IS NOT null;
SELECT 1 FROM t WHERE a NOT IN (1, NULL);
--                                 ^^^^
SELECT CASE a WHEN NULL THEN NULL ELSE NULL END FROM t;
--                 ^^^^
SELECT 1 FROM t WHERE a <=> NULL OR a IN (1, NULL);
UPDATE t SET a = NULL;
