CREATE DATABASE shop;
USE shop;

CREATE TABLE orders (id BIGINT, customer_id BIGINT, product_id BIGINT, amount DECIMAL(12,2))
PARTITIONED BY (day STRING) STORED AS ORC;
CREATE TABLE customers (id BIGINT, email STRING, country STRING) STORED AS ORC;
CREATE TABLE products (id BIGINT, title STRING, category STRING) STORED AS TEXTFILE;
CREATE TABLE orders_2019 (id BIGINT, amount DECIMAL(12,2)) STORED AS ORC;
CREATE VIEW big_orders AS SELECT id, customer_id, amount, day FROM orders WHERE amount > 500;

CREATE EXTERNAL TABLE web.clicks (customer_id BIGINT, url STRING, params MAP<STRING,STRING>)
PARTITIONED BY (day STRING) STORED AS TEXTFILE LOCATION '/data/clicks';
CREATE TABLE web.sessions (customer_id BIGINT, pages BIGINT) PARTITIONED BY (day STRING) STORED AS ORC;

CREATE TABLE finance.revenue (country STRING, total DECIMAL(14,2)) PARTITIONED BY (day STRING) STORED AS ORC;
CREATE TABLE finance.old_rates (currency STRING, rate DOUBLE) STORED AS ORC;
