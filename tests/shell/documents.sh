#!/bin/bash
# SQL in here-documents.
hive <<EOF
SELECT \`name\`, '$USER', hull FROM port.ships;
--                        ^^^^ unknown-column
-- hivelint: ignore unknown-column
SELECT mast FROM port.ships;
SELECT keel FROM port.ships; -- hivelint: ignore unknown-column
EOF

cat <<'SQL' | beeline --hivevar source=port.ships
SELECT `name`, hull FROM ${source};
--             ^^^^ unknown-column
!quit
SQL

cat > "$work/job.hql" <<EOF
SELECT id FROM port.ships WHERE name = NULL;
--                              ^^^^^^^^^^^ null-comparison
EOF
hive -f "$work/job.hql"

cat > notes.txt <<EOF
SELECT hull FROM port.ships;
EOF
