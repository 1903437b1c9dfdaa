SELECT 'it''s';
--     ^^^^^^^
-- fixed: SELECT 'it\'s';
SELECT 'one ' 'two', '', "it's";
