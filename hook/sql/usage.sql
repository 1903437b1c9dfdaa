-- The questions of `hivelint usage`, over the views of tables.sql. Filter on `day` to read less.

-- Which tables and views are read most?
SELECT t.table_name, count(*) AS read_count
FROM query_log LATERAL VIEW explode(tables_read) t AS table_name
WHERE operation IN ('QUERY', 'CREATETABLE_AS_SELECT') AND t.table_name <> ''
GROUP BY t.table_name
ORDER BY read_count DESC, table_name
LIMIT 50;

-- Which databases?
SELECT split(t.table_name, '[.]')[0] AS read_database, count(DISTINCT query_id) AS read_count
FROM query_log LATERAL VIEW explode(tables_read) t AS table_name
WHERE operation IN ('QUERY', 'CREATETABLE_AS_SELECT') AND t.table_name <> ''
GROUP BY split(t.table_name, '[.]')[0]
ORDER BY read_count DESC, read_database;

-- When do queries run? Weekday 1 is Monday; hours are in UTC.
SELECT pmod(datediff(start_utc, '2024-01-01'), 7) + 1 AS weekday, hour(start_utc) AS hour_utc, count(*) AS queries
FROM query_log
GROUP BY pmod(datediff(start_utc, '2024-01-01'), 7) + 1, hour(start_utc)
ORDER BY weekday, hour_utc;

-- Which users and applications use the most time?
SELECT user_name, application_name, count(*) AS queries, sum(duration_ms) / 1000 AS total_seconds
FROM query_log
GROUP BY user_name, application_name
ORDER BY total_seconds DESC
LIMIT 50;

-- What kinds of query run?
SELECT operation, count(*) AS queries
FROM query_log
GROUP BY operation
ORDER BY queries DESC, operation;
