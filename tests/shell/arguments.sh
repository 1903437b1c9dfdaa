#!/bin/bash
# SQL given with -e. A line of carets marks each finding in the line above it.
day=$(date -d '-1 day' +%F)

hive -S -e "SELECT \`name\`, \"船🚢\", nmae FROM port.ships WHERE name = '$day'" > out.tsv 2>&1
#                                    ^^^^ unknown-column
count=$(beeline -u "$URL" -e 'SELECT count(tonnes) FROM port.ships')
#                                          ^^^^^^ unknown-column
spark-sql --database port -e "SELECT $count, hull FROM ships"
#                                            ^^^^ unknown-column
hive -e "SELECT hull FROM ships; SELECT rank FROM crew"
#                                       ^^^^ unknown-column

# The shell eats one level of backslashes, and the string literal another.
hive -e "SELECT regexp_extract(name, '\\d+', 0) FROM port.ships"
#                                    ^^^^^^ lost-backslash
hive -e "SELECT regexp_extract(name, '\\\\d+', 0) FROM port.ships"

# hivelint: ignore unknown-column
hive -e "USE port;
  SELECT hull FROM ships"

hive -e "SET day=1; SELECT $columns FROM ${db}.ships_$day WHERE $(filter) AND name = '$day'"
mysql -u hive -e "SELECT hull FROM port.ships LIMIT"
echo hive -e "SELECT hull FROM port.ships"
