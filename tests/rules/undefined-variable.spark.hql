-- hivelint: engine spark
SET day=1;
SELECT '${day}';
