USE port;

-- Text takes any junk, a bare DECIMAL keeps no cents, and a FLOAT loses them.
CREATE TABLE invoices (
  invoice_id BIGINT,
  amount     STRING,
  pilot_fee  DECIMAL,
  tug_cost   FLOAT
) STORED AS ORC;

-- Twins over one folder, with nothing to pair their rows by.
CREATE EXTERNAL TABLE raw_calls (call_id BIGINT, ship STRING, arrived STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/port/landing/calls';

CREATE EXTERNAL TABLE calls (call_id BIGINT, ship VARCHAR(20), arrived DATE)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/port/landing/calls';

-- Every value of the map is text.
CREATE EXTERNAL TABLE gate_log (fields MAP<STRING,STRING>) LOCATION '/port/landing/gate';

CREATE VIEW slow_gates AS
SELECT fields['gate'] AS gate, fields['millis'] AS millis FROM gate_log WHERE fields['millis'] > '900';

CREATE TABLE ships (
  built INT,
  name  STRING
) STORED AS ORC;

-- Spark reads this one, and the cleaner is on.
CREATE TABLE containers (container_id BIGINT, stacked_on BIGINT) STORED AS ORC
TBLPROPERTIES ('transactional'='true');
