-- spark-sql -f stacks.sql
CREATE TABLE cured_port.containers_now USING parquet AS SELECT * FROM cured_port.containers;

SELECT top.container_id
FROM cured_port.containers_now top JOIN cured_port.containers_now below ON top.stacked_on = below.container_id;
