-- hivelint: ignore no-such-rule
--                  ^^^^^^^^^^^^ note
SELECT 1;
  -- hivelint: ignore
--^^^^^^^^^^^^^^^^^^^ note
SELECT 1;
  -- hivelint: engine oracle
--^^^^^^^^^^^^^^^^^^^^^^^^^^ note
-- hivelint: ignore bare-decimal because that rule does not run here
SELECT 1;
