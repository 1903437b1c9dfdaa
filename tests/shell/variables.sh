#!/bin/bash
# SQL that reaches the client through variables and functions.
client="/opt/hive/bin/hive -S"
setup="USE port;"

load="
INSERT INTO ships SELECT id, nmae, tons FROM ships WHERE name = '$1';
--                           ^^^^ unknown-column
"
report="SELECT id FROM ships"
if [ -n "$2" ]; then
  report="$report WHERE tonnes > $2"
#                       ^^^^^^ unknown-column
else
  report="$report WHERE tons > 0"
fi
never_run="SELECT hull FROM port.ships"

case $1 in
  load) $client -e "$setup $load" ;;
  all) $client -e "$setup$load$report" ;;
esac

run() {
  local sql=$1
  beeline -u 'jdbc:hive2://warehouse:10000/port' -e "$sql"
}
run "SELECT hull FROM ships"
#           ^^^^ unknown-column
