-- This script, written by hivelint gen-checks, lists the cells of nested that loading damages.
--
-- Reads    the files in ${dir}/data/nested, and never changes them.
-- Writes   a copy, about three times their size, in ${dir}/scratch/hivelint_tmp_nested_1a1c616c
--          That folder is overwritten, and emptied at the end.
-- Creates  external tables named hivelint_tmp_nested_1a1c616c_* in the current database, and drops them.
-- Returns  the number of rows scanned, then counts of damaged cells.

-- 1. Drop what an interrupted run of this script left. They are external, so no file goes with them.
DROP TABLE IF EXISTS hivelint_tmp_nested_1a1c616c_echo;
DROP TABLE IF EXISTS hivelint_tmp_nested_1a1c616c_copy;
DROP TABLE IF EXISTS hivelint_tmp_nested_1a1c616c_lines;

-- 2. Copy each line twice: in hex, and as it is. ISO-8859-1 carries every byte unchanged.
CREATE EXTERNAL TABLE hivelint_tmp_nested_1a1c616c_lines (hivelint_line STRING)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
WITH SERDEPROPERTIES ('serialization.last.column.takes.rest' = 'true')
STORED AS TEXTFILE
LOCATION '${dir}/data/nested'
TBLPROPERTIES ('external.table.purge' = 'false');

CREATE EXTERNAL TABLE hivelint_tmp_nested_1a1c616c_copy (line STRING)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
WITH SERDEPROPERTIES ('serialization.last.column.takes.rest' = 'true', 'serialization.encoding' = 'ISO-8859-1')
STORED AS TEXTFILE
LOCATION '${dir}/scratch/hivelint_tmp_nested_1a1c616c'
TBLPROPERTIES ('external.table.purge' = 'false');

INSERT OVERWRITE TABLE hivelint_tmp_nested_1a1c616c_copy
SELECT concat_ws('|', hex(bytes), decode(bytes, 'ISO-8859-1')) AS line
FROM (
  SELECT CAST(coalesce(hivelint_line, '\\N') AS BINARY) AS bytes
  FROM hivelint_tmp_nested_1a1c616c_lines
) source;

-- 3. Read the copy back as the table reads its files.
CREATE EXTERNAL TABLE hivelint_tmp_nested_1a1c616c_echo (
  hivelint_hex STRING,
  `id` INT,
  `xs` ARRAY<INT>,
  `tags` ARRAY<STRING>,
  `prices` MAP<STRING, DECIMAL(4,1)>,
  `names` MAP<INT, STRING>,
  `place` STRUCT<`city`: VARCHAR(4), `date`: DATE>,
  `items` ARRAY<STRUCT<`sku`: STRING, `n`: TINYINT>>,
  `series` MAP<STRING, ARRAY<INT>>
)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '|'
  COLLECTION ITEMS TERMINATED BY '\073' MAP KEYS TERMINATED BY ':'
STORED AS TEXTFILE
LOCATION '${dir}/scratch/hivelint_tmp_nested_1a1c616c'
TBLPROPERTIES ('external.table.purge' = 'false');

-- 4. Result: the rows scanned. With none, the check has seen nothing.
SELECT 'nested' AS table_name, count(*) AS rows_scanned FROM hivelint_tmp_nested_1a1c616c_echo;

-- 5. Result: damaged cells by column and kind.
WITH hivelint_loaded_rows AS (
  SELECT decode(unhex(hivelint_hex), 'ISO-8859-1') AS hivelint_line,
    `id`, `xs`, `prices`, `names`, `place`, `items`,
    `series`
  FROM hivelint_tmp_nested_1a1c616c_echo
),
hivelint_split_rows AS (
  SELECT hivelint_line, split(hivelint_line, '\\x7C') AS hivelint_fields,
    `id`, `xs`, `prices`, `names`, `place`, `items`,
    `series`
  FROM hivelint_loaded_rows
),
hivelint_cells AS (
  SELECT CAST(encode(hivelint_fields[0], 'ISO-8859-1') AS STRING) AS row_key,
    hivelint_name AS column_name, hivelint_kind AS kind,
    CAST(encode(hivelint_raw, 'ISO-8859-1') AS STRING) AS raw_value, hivelint_loaded AS loaded_value
  FROM hivelint_split_rows
  -- For each cell: whether the row has it, its name, how to judge it, its text, and its loaded value.
  LATERAL VIEW posexplode(split(space(greatest(1,
      coalesce(size(split(hivelint_fields[1], '\\x3B')), 0),
      coalesce(size(split(hivelint_fields[3], '\\x3B')), 0),
      coalesce(size(split(hivelint_fields[4], '\\x3B')), 0),
      coalesce(size(split(hivelint_fields[6], '\\x3B')), 0),
      coalesce(size(split(hivelint_fields[7], '\\x3B')), 0)) - 1), ' ')) counter1 AS hivelint_i1, hivelint_pad1
  LATERAL VIEW posexplode(split(space(greatest(1,
      coalesce(size(split(IF(instr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], ':') > 0, substr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], instr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], ':') + 1), NULL), '\\x04')), 0)) - 1), ' ')) counter2 AS hivelint_i2, hivelint_pad2
  LATERAL VIEW stack(24,
    hivelint_i1 = 0 AND hivelint_i2 = 0, 'id', 'number', hivelint_fields[0], CAST(`id` AS STRING),
    hivelint_i1 = 0 AND hivelint_i2 = 0, 'xs', 'any', hivelint_fields[1], CAST(NULL AS STRING),
    hivelint_i2 = 0 AND hivelint_fields[1] NOT IN ('', '\\N') AND hivelint_i1 < size(split(hivelint_fields[1], '\\x3B')),
      'xs[]',
      'number',
      split(hivelint_fields[1], '\\x3B')[hivelint_i1],
      CAST(`xs`[hivelint_i1] AS STRING),
    hivelint_i1 = 0 AND hivelint_i2 = 0, 'tags', 'any', hivelint_fields[2], CAST(NULL AS STRING),
    hivelint_i1 = 0 AND hivelint_i2 = 0, 'prices', 'any', hivelint_fields[3], CAST(NULL AS STRING),
    hivelint_i2 = 0 AND hivelint_fields[3] NOT IN ('', '\\N') AND hivelint_i1 < size(split(hivelint_fields[3], '\\x3B')) AND split(hivelint_fields[3], '\\x3B')[hivelint_i1] NOT IN ('', '\\N') AND (hivelint_i1 > 0 AND array_contains(split(regexp_replace(substring_index(hivelint_fields[3], '\073', hivelint_i1), ':[^\\x3B]*', ''), '\\x3B'), split(split(hivelint_fields[3], '\\x3B')[hivelint_i1], ':')[0])),
      'prices[]',
      'surplus',
      split(hivelint_fields[3], '\\x3B')[hivelint_i1],
      CAST(NULL AS STRING),
    hivelint_i2 = 0 AND hivelint_fields[3] NOT IN ('', '\\N') AND hivelint_i1 < size(split(hivelint_fields[3], '\\x3B')) AND split(hivelint_fields[3], '\\x3B')[hivelint_i1] NOT IN ('', '\\N') AND NOT (hivelint_i1 > 0 AND array_contains(split(regexp_replace(substring_index(hivelint_fields[3], '\073', hivelint_i1), ':[^\\x3B]*', ''), '\\x3B'), split(split(hivelint_fields[3], '\\x3B')[hivelint_i1], ':')[0])),
      'prices[]',
      'number',
      IF(instr(split(hivelint_fields[3], '\\x3B')[hivelint_i1], ':') > 0, substr(split(hivelint_fields[3], '\\x3B')[hivelint_i1], instr(split(hivelint_fields[3], '\\x3B')[hivelint_i1], ':') + 1), NULL),
      CAST(`prices`[CAST(encode(split(split(hivelint_fields[3], '\\x3B')[hivelint_i1], ':')[0], 'ISO-8859-1') AS STRING)] AS STRING),
    hivelint_i1 = 0 AND hivelint_i2 = 0, 'names', 'any', hivelint_fields[4], CAST(NULL AS STRING),
    hivelint_i2 = 0 AND hivelint_fields[4] NOT IN ('', '\\N') AND hivelint_i1 < size(split(hivelint_fields[4], '\\x3B')) AND split(hivelint_fields[4], '\\x3B')[hivelint_i1] NOT IN ('', '\\N') AND (hivelint_i1 > 0 AND array_contains(split(regexp_replace(substring_index(hivelint_fields[4], '\073', hivelint_i1), ':[^\\x3B]*', ''), '\\x3B'), split(split(hivelint_fields[4], '\\x3B')[hivelint_i1], ':')[0])),
      'names[]',
      'surplus',
      split(hivelint_fields[4], '\\x3B')[hivelint_i1],
      CAST(NULL AS STRING),
    hivelint_i2 = 0 AND hivelint_fields[4] NOT IN ('', '\\N') AND hivelint_i1 < size(split(hivelint_fields[4], '\\x3B')) AND split(hivelint_fields[4], '\\x3B')[hivelint_i1] NOT IN ('', '\\N') AND NOT (hivelint_i1 > 0 AND array_contains(split(regexp_replace(substring_index(hivelint_fields[4], '\073', hivelint_i1), ':[^\\x3B]*', ''), '\\x3B'), split(split(hivelint_fields[4], '\\x3B')[hivelint_i1], ':')[0])),
      'names[]',
      'number',
      split(split(hivelint_fields[4], '\\x3B')[hivelint_i1], ':')[0],
      CAST(IF(array_contains(map_keys(`names`), CAST(CAST(encode(split(split(hivelint_fields[4], '\\x3B')[hivelint_i1], ':')[0], 'ISO-8859-1') AS STRING) AS INT)), CAST(CAST(encode(split(split(hivelint_fields[4], '\\x3B')[hivelint_i1], ':')[0], 'ISO-8859-1') AS STRING) AS INT), NULL) AS STRING),
    hivelint_i2 = 0 AND hivelint_fields[4] NOT IN ('', '\\N') AND hivelint_i1 < size(split(hivelint_fields[4], '\\x3B')) AND split(hivelint_fields[4], '\\x3B')[hivelint_i1] NOT IN ('', '\\N') AND NOT (hivelint_i1 > 0 AND array_contains(split(regexp_replace(substring_index(hivelint_fields[4], '\073', hivelint_i1), ':[^\\x3B]*', ''), '\\x3B'), split(split(hivelint_fields[4], '\\x3B')[hivelint_i1], ':')[0])) AND array_contains(map_keys(`names`), CAST(CAST(encode(split(split(hivelint_fields[4], '\\x3B')[hivelint_i1], ':')[0], 'ISO-8859-1') AS STRING) AS INT)),
      'names[]',
      'any',
      IF(instr(split(hivelint_fields[4], '\\x3B')[hivelint_i1], ':') > 0, substr(split(hivelint_fields[4], '\\x3B')[hivelint_i1], instr(split(hivelint_fields[4], '\\x3B')[hivelint_i1], ':') + 1), NULL),
      CAST(NULL AS STRING),
    hivelint_i1 = 0 AND hivelint_i2 = 0, 'place', 'any', hivelint_fields[5], CAST(NULL AS STRING),
    hivelint_i1 = 0 AND hivelint_i2 = 0 AND hivelint_fields[5] NOT IN ('', '\\N'),
      'place.city',
      'text',
      split(hivelint_fields[5], '\\x3B')[0],
      CAST(`place`.`city` AS STRING),
    hivelint_i1 = 0 AND hivelint_i2 = 0 AND hivelint_fields[5] NOT IN ('', '\\N'),
      'place.date',
      'date',
      split(hivelint_fields[5], '\\x3B')[1],
      CAST(`place`.`date` AS STRING),
    hivelint_i1 = 0 AND hivelint_i2 = 0 AND hivelint_fields[5] NOT IN ('', '\\N') AND IF(size(split(hivelint_fields[5], '\\x3B')) > 2, substring_index(hivelint_fields[5], '\073', 2 - size(split(hivelint_fields[5], '\\x3B'))), NULL) RLIKE '[^ \\x3B]',
      'place',
      'surplus',
      IF(size(split(hivelint_fields[5], '\\x3B')) > 2, substring_index(hivelint_fields[5], '\073', 2 - size(split(hivelint_fields[5], '\\x3B'))), NULL),
      CAST(NULL AS STRING),
    hivelint_i1 = 0 AND hivelint_i2 = 0, 'items', 'any', hivelint_fields[6], CAST(NULL AS STRING),
    hivelint_i2 = 0 AND hivelint_fields[6] NOT IN ('', '\\N') AND hivelint_i1 < size(split(hivelint_fields[6], '\\x3B')) AND split(hivelint_fields[6], '\\x3B')[hivelint_i1] NOT IN ('', '\\N'),
      'items[].sku',
      'any',
      split(split(hivelint_fields[6], '\\x3B')[hivelint_i1], ':')[0],
      CAST(NULL AS STRING),
    hivelint_i2 = 0 AND hivelint_fields[6] NOT IN ('', '\\N') AND hivelint_i1 < size(split(hivelint_fields[6], '\\x3B')) AND split(hivelint_fields[6], '\\x3B')[hivelint_i1] NOT IN ('', '\\N'),
      'items[].n',
      'number',
      split(split(hivelint_fields[6], '\\x3B')[hivelint_i1], ':')[1],
      CAST(`items`[hivelint_i1].`n` AS STRING),
    hivelint_i2 = 0 AND hivelint_fields[6] NOT IN ('', '\\N') AND hivelint_i1 < size(split(hivelint_fields[6], '\\x3B')) AND split(hivelint_fields[6], '\\x3B')[hivelint_i1] NOT IN ('', '\\N') AND IF(size(split(split(hivelint_fields[6], '\\x3B')[hivelint_i1], ':')) > 2, substring_index(split(hivelint_fields[6], '\\x3B')[hivelint_i1], ':', 2 - size(split(split(hivelint_fields[6], '\\x3B')[hivelint_i1], ':'))), NULL) RLIKE '[^ :]',
      'items[]',
      'surplus',
      IF(size(split(split(hivelint_fields[6], '\\x3B')[hivelint_i1], ':')) > 2, substring_index(split(hivelint_fields[6], '\\x3B')[hivelint_i1], ':', 2 - size(split(split(hivelint_fields[6], '\\x3B')[hivelint_i1], ':'))), NULL),
      CAST(NULL AS STRING),
    hivelint_i1 = 0 AND hivelint_i2 = 0, 'series', 'any', hivelint_fields[7], CAST(NULL AS STRING),
    hivelint_i2 = 0 AND hivelint_fields[7] NOT IN ('', '\\N') AND hivelint_i1 < size(split(hivelint_fields[7], '\\x3B')) AND split(hivelint_fields[7], '\\x3B')[hivelint_i1] NOT IN ('', '\\N') AND (hivelint_i1 > 0 AND array_contains(split(regexp_replace(substring_index(hivelint_fields[7], '\073', hivelint_i1), ':[^\\x3B]*', ''), '\\x3B'), split(split(hivelint_fields[7], '\\x3B')[hivelint_i1], ':')[0])),
      'series[]',
      'surplus',
      split(hivelint_fields[7], '\\x3B')[hivelint_i1],
      CAST(NULL AS STRING),
    hivelint_i2 = 0 AND hivelint_fields[7] NOT IN ('', '\\N') AND hivelint_i1 < size(split(hivelint_fields[7], '\\x3B')) AND split(hivelint_fields[7], '\\x3B')[hivelint_i1] NOT IN ('', '\\N') AND NOT (hivelint_i1 > 0 AND array_contains(split(regexp_replace(substring_index(hivelint_fields[7], '\073', hivelint_i1), ':[^\\x3B]*', ''), '\\x3B'), split(split(hivelint_fields[7], '\\x3B')[hivelint_i1], ':')[0])),
      'series[]',
      'any',
      IF(instr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], ':') > 0, substr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], instr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], ':') + 1), NULL),
      CAST(NULL AS STRING),
    hivelint_fields[7] NOT IN ('', '\\N') AND hivelint_i1 < size(split(hivelint_fields[7], '\\x3B')) AND split(hivelint_fields[7], '\\x3B')[hivelint_i1] NOT IN ('', '\\N') AND NOT (hivelint_i1 > 0 AND array_contains(split(regexp_replace(substring_index(hivelint_fields[7], '\073', hivelint_i1), ':[^\\x3B]*', ''), '\\x3B'), split(split(hivelint_fields[7], '\\x3B')[hivelint_i1], ':')[0])) AND IF(instr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], ':') > 0, substr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], instr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], ':') + 1), NULL) NOT IN ('', '\\N') AND hivelint_i2 < size(split(IF(instr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], ':') > 0, substr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], instr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], ':') + 1), NULL), '\\x04')),
      'series[][]',
      'number',
      split(IF(instr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], ':') > 0, substr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], instr(split(hivelint_fields[7], '\\x3B')[hivelint_i1], ':') + 1), NULL), '\\x04')[hivelint_i2],
      CAST(`series`[CAST(encode(split(split(hivelint_fields[7], '\\x3B')[hivelint_i1], ':')[0], 'ISO-8859-1') AS STRING)][hivelint_i2] AS STRING),
    hivelint_i1 = 0 AND hivelint_i2 = 0 AND IF(size(hivelint_fields) > 8, substring_index(hivelint_line, '|', 8 - size(hivelint_fields)), NULL) RLIKE '[^ \\x7C]',
      '(row)',
      'surplus',
      IF(size(hivelint_fields) > 8, substring_index(hivelint_line, '|', 8 - size(hivelint_fields)), NULL),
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
      -- Bytes that are not UTF-8 change when they are encoded again. Spaces at the end do not count.
      WHEN kind = 'text'
        AND hex(raw_value) <> hex(encode(raw_value, 'UTF-8'))
        THEN 'bad_encoding'
      WHEN kind = 'text'
        AND length(rtrim(raw_value)) > length(rtrim(loaded_value))
        THEN 'truncated'
      -- Dates are compared without leading zeros. A time other than midnight is lost.
      WHEN kind = 'date'
        AND regexp_replace(regexp_extract(raw_value, '-?[+0-9]+-[+0-9]+-[+]?[0-9]+', 0), '(?<![0-9])[+0]+(?=[0-9])', '')
        <> regexp_replace(regexp_extract(loaded_value, '-?[+0-9]+-[+0-9]+-[+]?[0-9]+', 0), '(?<![0-9])[+0]+(?=[0-9])', '')
        THEN 'rolled_over'
      WHEN kind = 'date'
        AND regexp_replace(raw_value, '^.*?-?[+0-9]+-[+0-9]+-[+]?[0-9]+', '') RLIKE '[^\\x00- 0:.TZ+-]'
        THEN 'truncated'
    END AS damage
  FROM hivelint_cells
)
SELECT 'nested' AS table_name, column_name, damage, count(*) AS cells
FROM hivelint_judged
WHERE damage IS NOT NULL
GROUP BY column_name, damage;

-- 6. Replace the copy with one empty line.
INSERT OVERWRITE TABLE hivelint_tmp_nested_1a1c616c_copy SELECT '' AS line;

-- 7. Drop the tables. They are external, so no file goes with them.
DROP TABLE IF EXISTS hivelint_tmp_nested_1a1c616c_echo;
DROP TABLE IF EXISTS hivelint_tmp_nested_1a1c616c_copy;
DROP TABLE IF EXISTS hivelint_tmp_nested_1a1c616c_lines;
