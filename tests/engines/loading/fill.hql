INSERT OVERWRITE TABLE sales SELECT CAST(sale AS INT), total FROM sales_landing;
