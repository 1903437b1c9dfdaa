-- The known workload behind the logs in tests/logs. Hive and Spark both run it.
-- 20 statements, of which 2 fail. Reads: shop.orders 6, shop.big_orders 1, shop.customers 2,
-- shop.totals 1. Writes: shop.orders 1, shop.customers 1, shop.totals 1.
--! write orders.txt 1\x01100\x0112.50\n2\x01101\x01700.00\n
CREATE DATABASE shop;
USE shop;
CREATE TABLE Orders (id INT, customer INT, amount DECIMAL) PARTITIONED BY (day STRING) STORED AS TEXTFILE;
CREATE TABLE customers (id INT, name STRING) STORED AS ORC;
CREATE TABLE forgotten (id INT) STORED AS ORC;
CREATE VIEW big_orders AS SELECT id, amount FROM orders WHERE amount > 500;
LOAD DATA LOCAL INPATH '${dir}/orders.txt' INTO TABLE orders PARTITION (day = 'a, b@c');
INSERT INTO customers VALUES (100, 'Zoë "Z", <b>'), (101, '船长');
SELECT id FROM orders WHERE customer = 100;
SELECT id FROM orders WHERE customer = 101;
select id from ORDERS   where customer = 102;
SELECT c.name, sum(o.amount)
FROM orders o
JOIN shop.customers c ON c.id = o.customer
GROUP BY c.name;
SELECT id, amount FROM big_orders;
CREATE TABLE totals STORED AS ORC AS SELECT id, rank() OVER (ORDER BY amount) AS place FROM orders;
SELECT id, place FROM totals ORDER BY place;
SELECT name FROM customers WHERE name <> 'Zoë "Z", <b>';
EXPLAIN SELECT id FROM forgotten;
SELECT missing FROM forgotten;
SELECT id FROM customers WHERE assert_true(id < 0) IS NULL SORT BY id;
DROP TABLE totals;
