-- Generated from the rule's example.
-- engines: hive4
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE TABLE films (release_year INT, title STRING);
CREATE VIEW staged AS SELECT 'Alien' AS title, 1979 AS release_year;
INSERT INTO films SELECT title, release_year FROM staged;
SELECT * FROM films;
CREATE DATABASE good;
USE good;
--@ good
CREATE TABLE films (release_year INT, title STRING);
CREATE VIEW staged AS SELECT 'Alien' AS title, 1979 AS release_year;
INSERT INTO films SELECT release_year, title FROM staged;
SELECT * FROM films;
