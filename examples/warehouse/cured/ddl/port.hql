USE cured_port;

CREATE TABLE invoices (
  invoice_id BIGINT,
  amount     DECIMAL(12,2),
  pilot_fee  DECIMAL(12,2),
  tug_cost   DECIMAL(12,2)
) STORED AS ORC;

CREATE EXTERNAL TABLE raw_calls (call_id BIGINT, ship STRING, arrived STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/cured_port/landing/calls';

-- hivelint: key call_id
CREATE EXTERNAL TABLE calls (call_id BIGINT, ship VARCHAR(20), arrived DATE)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/cured_port/landing/calls';

CREATE EXTERNAL TABLE gate_log (fields MAP<STRING,STRING>) LOCATION '/cured_port/landing/gate';

CREATE VIEW slow_gates AS
SELECT fields['gate'] AS gate, CAST(fields['millis'] AS BIGINT) AS millis
FROM gate_log WHERE CAST(fields['millis'] AS BIGINT) > 900;

CREATE TABLE ships (
  built INT,
  name  STRING
) STORED AS ORC;

CREATE TABLE containers (container_id BIGINT, stacked_on BIGINT) STORED AS ORC
TBLPROPERTIES ('transactional'='true', 'NO_CLEANER'='true', 'NO_CLEANUP'='true');
