SELECT regexp_replce(a, 'x', 'y') FROM t;
--     ^^^^^^^^^^^^^
SELECT getdate();
--     ^^^^^^^
CREATE TEMPORARY FUNCTION concatt AS 'C';
SELECT concatt(a), my_udf(a), db.lenght(a) FROM t;
