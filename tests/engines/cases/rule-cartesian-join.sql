-- Generated from the rule's example.
-- engines: hive4
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE VIEW ships AS SELECT 1 AS hull, 'Vega' AS name UNION ALL SELECT 2, 'Lyra';
CREATE VIEW berths AS SELECT 1 AS hull, 9 AS depth UNION ALL SELECT 3, 5;
SELECT count(*) FROM ships s, berths b WHERE b.depth > 3;
CREATE DATABASE good;
USE good;
--@ good
CREATE VIEW ships AS SELECT 1 AS hull, 'Vega' AS name UNION ALL SELECT 2, 'Lyra';
CREATE VIEW berths AS SELECT 1 AS hull, 9 AS depth UNION ALL SELECT 3, 5;
SELECT count(*) FROM ships s, berths b WHERE b.depth > 3 AND s.hull = b.hull;
