-- hivelint: engine spark
CREATE TABLE port.t (a INT) PARTITIONED BY (d INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
CREATE TABLE unread (a INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
CREATE TABLE link USING HiveAcid OPTIONS ('table' 'port.t');
  ALTER TABLE port.t DROP PARTITION (d=1);
--^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
SELECT a FROM link;
  TRUNCATE TABLE port.t;
--^^^^^^^^^^^^^^^^^^^^^ note
  DROP DATABASE port CASCADE;
--^^^^^^^^^^^^^^^^^^^^^^^^^^ note
DROP TABLE link;
DROP TABLE unread;
