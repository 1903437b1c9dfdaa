-- spark-sql -f stacks.sql
SELECT top.container_id
FROM port.containers top JOIN port.containers below ON top.stacked_on = below.container_id;
