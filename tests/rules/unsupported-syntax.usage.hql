-- hive -f unsupported-syntax.usage.hql
CREATE TABLE t (n INT) USING parquet;
