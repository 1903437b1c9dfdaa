CREATE TABLE port.ships (id BIGINT, name STRING COMMENT '船名', tons INT);
CREATE TABLE crew (id BIGINT, `role` STRING);
