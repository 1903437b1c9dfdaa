-- What the rules' pages say of other engines and other forms, beyond their examples.
--@ bad-cast: text to BOOLEAN
SELECT CAST('false' AS BOOLEAN), CAST('junk' AS BOOLEAN);
--@ bad-cast: epoch seconds
SELECT CAST(1486118853 AS TIMESTAMP);
--@ bad-cast: literals
SELECT CAST('1,000' AS INT), CAST('20210311' AS DATE), CAST(1000 AS DECIMAL(3,1));
--@ date-pattern: YYYY
SELECT date_format('2019-12-30', 'YYYY');
--@ null-comparison: NOT IN and CASE
SELECT 1 NOT IN (2, NULL), CASE CAST(NULL AS INT) WHEN NULL THEN 'matched' ELSE 'not matched' END;
--@ regex-delimiter: a dot
SELECT regexp_replace('a.b', '.', '-');
