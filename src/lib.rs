//! A static analyser for HiveQL and Spark SQL.
