-- it's fine; this starts the line
SELECT a -- "paired" quotes are fine
FROM t; -- don't
--            ^ note
