-- hivelint: key order_id
CREATE EXTERNAL TABLE orders (
  order_id INT,
  customer VARCHAR(12),
  ordered_on DATE,
  paid_at TIMESTAMP,
  quantity SMALLINT,
  price DECIMAL(7,2),
  is_gift BOOLEAN,
  weight_grams STRING
)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
STORED AS TEXTFILE
LOCATION '${data}'
TBLPROPERTIES ('skip.header.line.count' = '1');
