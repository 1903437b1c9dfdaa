-- hivelint: engine spark
CREATE TABLE a (n INT) TBLPROPERTIES ('transactional'='true');
--           ^
-- fixed: CREATE TABLE a (n INT) TBLPROPERTIES ('transactional'='true', 'NO_CLEANER'='true', 'NO_CLEANUP'='true');
CREATE TABLE b (n INT) TBLPROPERTIES ('transactional'='true', 'NO_CLEANER'='true');
--                                                            ^^^^^^^^^^^^^^^^^^^ note
CREATE TABLE c (n INT) TBLPROPERTIES ('transactional'='true', 'No_Cleanup'='true');
--                                                            ^^^^^^^^^^^^^^^^^^^
CREATE TABLE d (n INT) TBLPROPERTIES ('transactional'='true', 'no_cleanup'='true');
CREATE TABLE e (n INT) TBLPROPERTIES ('transactional'='true', 'no_cleanup'='true');
CREATE TABLE unread (n INT) TBLPROPERTIES ('transactional'='true');
SELECT 1 FROM a, b, c, d, e;
SELECT 1 FROM a;
ALTER TABLE e UNSET TBLPROPERTIES ('no_cleanup');
--                                 ^^^^^^^^^^^^
