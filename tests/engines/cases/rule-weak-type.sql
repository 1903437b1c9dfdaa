-- Generated from the rule's example.
-- engines: hive4
CREATE DATABASE bad;
USE bad;
--@ bad
CREATE TABLE sales (id INT, amount STRING);
INSERT INTO sales VALUES (1, '0.10'), (2, '0.20');
SELECT sum(amount) FROM sales;
CREATE DATABASE good;
USE good;
--@ good
CREATE TABLE sales (id INT, amount DECIMAL(18,2));
INSERT INTO sales VALUES (1, 0.10), (2, 0.20);
SELECT sum(amount) FROM sales;
