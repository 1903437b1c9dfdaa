-- Nothing of harness-basics is left.
SHOW DATABASES;
SHOW TABLES;
