SELECT date_format(d, 'YYYY-mm-DD') FROM t;
--                    ^^^^^^^^^^^^
-- fixed: SELECT date_format(d, 'yyyy-MM-dd') FROM t;
SELECT from_unixtime(n, "yyyy-MM-dd'T'hh:MM:SS") FROM t;
--                      ^^^^^^^^^^^^^^^^^^^^^^^
-- fixed: SELECT from_unixtime(n, "yyyy-MM-dd'T'HH:mm:ss") FROM t;
SELECT date_format(d, 'YYYY-ww'), date_format(d, 'hh:mm a'), date_format(d, 'yyyyDDD'), 'YYYY-MM-DD' FROM t;
SELECT date_format(d, 'yyyyMMddHHmmss.SSS'), date_format(d, 'mm'), date_format(d, 'HH:mm dd/MM') FROM t;
