-- Makes the hook's JSON Lines files a Hive table. It needs no SerDe jar, and runs on Hive 2.3, 3.1 and 4.
-- Load each finished day once:
--   LOAD DATA LOCAL INPATH '/var/log/hivelint/queries-2024-05-01-*.jsonl'
--   INTO TABLE query_log_lines PARTITION (day = '2024-05-01');
CREATE TABLE IF NOT EXISTS query_log_lines (line STRING)
PARTITIONED BY (day STRING)
STORED AS TEXTFILE;

CREATE VIEW IF NOT EXISTS query_log_records AS
SELECT
  day,
  r.query_id,
  r.outcome,
  CAST(translate(r.start_text, 'TZ', ' ') AS TIMESTAMP) AS start_utc,
  CAST(r.duration_ms AS BIGINT) AS duration_ms,
  r.user_name,
  r.application_name,
  r.database_name,
  r.operation,
  split(translate(r.read_list, '[]"', ''), ',') AS tables_read,
  split(translate(r.written_list, '[]"', ''), ',') AS tables_written,
  CAST(r.dropped AS BIGINT) AS dropped,
  r.query_text
FROM query_log_lines
LATERAL VIEW json_tuple(
  line, 'hivelint_log', 'query_id', 'outcome', 'start', 'duration_ms', 'user', 'application', 'database',
  'operation', 'tables_read', 'tables_written', 'dropped', 'query'
) r AS format_version, query_id, outcome, start_text, duration_ms, user_name, application_name, database_name,
  operation, read_list, written_list, dropped, query_text
WHERE r.format_version = '1';

-- One row for each query that ran to its end without error.
CREATE VIEW IF NOT EXISTS query_log AS
SELECT * FROM query_log_records WHERE outcome = 'succeeded';
