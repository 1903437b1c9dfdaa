-- hivelint: engine spark
CREATE TABLE a (n INT) LOCATION 's3a://b/a' TBLPROPERTIES ('transactional'='true');
--                     ^^^^^^^^^^^^^^^^^^^^
CREATE TABLE b (n INT) LOCATION '/b' TBLPROPERTIES ('transactional'='true');
CREATE TABLE c (n INT) LOCATION 's3a://b/c';
SELECT 1 FROM a, b, c;
