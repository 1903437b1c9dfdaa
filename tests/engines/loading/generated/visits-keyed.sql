-- This script, written by hivelint gen-checks, lists the cells of visits that loading damages.
--
-- Reads    the files in ${dir}/data/visits, and never changes them.
-- Writes   a copy, about three times their size, in ${dir}/scratch/hivelint_tmp_visits_3b932904
--          That folder is overwritten, and emptied at the end.
-- Creates  external tables named hivelint_tmp_visits_3b932904_* in the current database, and drops them.
-- Returns  the number of rows scanned, then any bad keys, then a row for each damaged cell.
--
-- hivelint: ignore-file missing-partition-filter (every partition is checked)

-- 1. Drop what an interrupted run of this script left. They are external, so no file goes with them.
DROP TABLE IF EXISTS hivelint_tmp_visits_3b932904_echo;
DROP TABLE IF EXISTS hivelint_tmp_visits_3b932904_copy;
DROP TABLE IF EXISTS hivelint_tmp_visits_3b932904_lines;

-- 2. Copy each line twice: in hex, and as it is. ISO-8859-1 carries every byte unchanged.
CREATE EXTERNAL TABLE hivelint_tmp_visits_3b932904_lines (hivelint_line STRING)
PARTITIONED BY (`month` STRING)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
WITH SERDEPROPERTIES ('serialization.last.column.takes.rest' = 'true')
STORED AS TEXTFILE
LOCATION '${dir}/data/visits'
TBLPROPERTIES ('external.table.purge' = 'false');
ALTER TABLE hivelint_tmp_visits_3b932904_lines ADD IF NOT EXISTS PARTITION (`month` = '3') LOCATION '${dir}/data/visits-moved';
MSCK REPAIR TABLE hivelint_tmp_visits_3b932904_lines;

CREATE EXTERNAL TABLE hivelint_tmp_visits_3b932904_copy (line STRING)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
WITH SERDEPROPERTIES ('serialization.last.column.takes.rest' = 'true', 'serialization.encoding' = 'ISO-8859-1')
STORED AS TEXTFILE
LOCATION '${dir}/scratch/hivelint_tmp_visits_3b932904'
TBLPROPERTIES ('external.table.purge' = 'false');

INSERT OVERWRITE TABLE hivelint_tmp_visits_3b932904_copy
SELECT concat_ws(',', hex(label1), hex(bytes), decode(bytes, 'ISO-8859-1')) AS line
FROM (
  SELECT coalesce(CAST(`month` AS STRING), '') AS label1, CAST(coalesce(hivelint_line, '\\N') AS BINARY) AS bytes
  FROM hivelint_tmp_visits_3b932904_lines
) source;

-- 3. Read the copy back as the table reads its files, with a type for the key alone.
CREATE EXTERNAL TABLE hivelint_tmp_visits_3b932904_echo (
  hivelint_label1 STRING,
  hivelint_hex STRING,
  `id` INT,
  `n` STRING
)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
STORED AS TEXTFILE
LOCATION '${dir}/scratch/hivelint_tmp_visits_3b932904'
TBLPROPERTIES ('external.table.purge' = 'false');

-- 4. Result: the rows scanned. With none, the check has seen nothing.
SELECT 'visits' AS table_name, count(*) AS rows_scanned FROM hivelint_tmp_visits_3b932904_echo;

-- 5. Result: keys that are NULL, repeated or on one side only. Their rows are not compared.
SELECT 'visits' AS table_name,
  CASE WHEN hivelint_key1 IS NULL OR hivelint_key2 IS NULL THEN 'null_key' WHEN in_text > 1 OR in_table > 1 THEN 'duplicate_key' ELSE 'unmatched_key' END AS problem,
  concat_ws(',', CAST(hivelint_key1 AS STRING), CAST(hivelint_key2 AS STRING)) AS row_key, greatest(in_text, in_table) AS row_count
FROM (
  SELECT hivelint_key1, hivelint_key2, sum(from_text) AS in_text, sum(1 - from_text) AS in_table
  FROM (
    SELECT CAST(CAST(unhex(hivelint_label1) AS STRING) AS INT) AS hivelint_key1, `id` AS hivelint_key2, 1 AS from_text FROM hivelint_tmp_visits_3b932904_echo
    UNION ALL
    SELECT `month` AS hivelint_key1, `id` AS hivelint_key2, 0 AS from_text FROM `visits`
  ) both_sides
  GROUP BY hivelint_key1, hivelint_key2
) counted
WHERE hivelint_key1 IS NULL OR hivelint_key2 IS NULL OR in_text <> 1 OR in_table <> 1;

-- 6. Result: the damaged cells.
WITH hivelint_loaded_rows AS (
  SELECT decode(unhex(hivelint_hex), 'ISO-8859-1') AS hivelint_line,
    hivelint_label1, `id`, `n`
  FROM (
    SELECT CAST(CAST(unhex(hivelint_label1) AS STRING) AS INT) AS hivelint_key1, `id` AS hivelint_key2, max(hivelint_hex) AS hivelint_hex, max(hivelint_label1) AS hivelint_label1
    FROM hivelint_tmp_visits_3b932904_echo
    GROUP BY CAST(CAST(unhex(hivelint_label1) AS STRING) AS INT), `id`
    HAVING count(*) = 1
  ) staged
  JOIN `visits` typed ON staged.hivelint_key1 = typed.`month` AND staged.hivelint_key2 = typed.`id`
),
hivelint_split_rows AS (
  SELECT hivelint_line, split(hivelint_line, ',') AS hivelint_fields,
    hivelint_label1, `id`, `n`
  FROM hivelint_loaded_rows
),
hivelint_cells AS (
  SELECT concat_ws(',', CAST(unhex(hivelint_label1) AS STRING), CAST(encode(hivelint_fields[0], 'ISO-8859-1') AS STRING)) AS row_key,
    hivelint_name AS column_name, hivelint_kind AS kind,
    CAST(encode(hivelint_raw, 'ISO-8859-1') AS STRING) AS raw_value, hivelint_loaded AS loaded_value
  FROM hivelint_split_rows
  -- For each cell: whether the row has it, its name, how to judge it, its text, and its loaded value.
  LATERAL VIEW stack(3,
    TRUE, 'id', 'number', hivelint_fields[0], CAST(`id` AS STRING),
    TRUE, 'n', 'number', hivelint_fields[1], CAST(`n` AS STRING),
    IF(size(hivelint_fields) > 2, substring_index(hivelint_line, ',', 2 - size(hivelint_fields)), NULL) RLIKE '[^ ,]',
      '(row)',
      'surplus',
      IF(size(hivelint_fields) > 2, substring_index(hivelint_line, ',', 2 - size(hivelint_fields)), NULL),
      CAST(NULL AS STRING)
  ) cell AS hivelint_present, hivelint_name, hivelint_kind, hivelint_raw, hivelint_loaded
  WHERE hivelint_present
),
hivelint_judged AS (
  SELECT row_key, column_name, raw_value, loaded_value,
    CASE
      WHEN raw_value IS NULL THEN 'missing_field'
      WHEN kind = 'surplus' THEN 'extra_fields'
      -- The null marker and a blank field are meant to be NULL.
      WHEN kind = 'any' OR raw_value = loaded_value OR raw_value = '\\N' OR trim(raw_value) = '' THEN NULL
      WHEN loaded_value IS NULL THEN 'nulled'
      -- A number is whole when its digits survive, apart from the zeros at either end.
      WHEN kind = 'number'
        AND regexp_replace(regexp_replace(raw_value, '[eE].*|[^0-9]', ''), '^0+|0+$', '')
        <> regexp_replace(regexp_replace(loaded_value, '[eE].*|[^0-9]', ''), '^0+|0+$', '')
        THEN 'rounded'
    END AS damage
  FROM hivelint_cells
)
SELECT 'visits' AS table_name, row_key, column_name, damage, raw_value, loaded_value
FROM hivelint_judged
WHERE damage IS NOT NULL;

-- 7. Replace the copy with one empty line.
INSERT OVERWRITE TABLE hivelint_tmp_visits_3b932904_copy SELECT '' AS line;

-- 8. Drop the tables. They are external, so no file goes with them.
DROP TABLE IF EXISTS hivelint_tmp_visits_3b932904_echo;
DROP TABLE IF EXISTS hivelint_tmp_visits_3b932904_copy;
DROP TABLE IF EXISTS hivelint_tmp_visits_3b932904_lines;
