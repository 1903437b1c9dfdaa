ALTER TABLE t SET TBLPROPERTIES ('NO_CLEANUP'='true');
SELECT 1 FROM t a JOIN t b ON a.x = b.x;
--                     ^ note
CREATE TABLE link USING HiveAcid OPTIONS ('table' 'port.u');
SELECT 1 FROM link a JOIN link b ON a.x = b.x;
--                        ^^^^
