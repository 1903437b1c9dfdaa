SET hive.exec.post.hooks=a.B;
--  ^^^^^^^^^^^^^^^^^^^^ note
SET hive.exec.pre.hooks=${hiveconf:hive.exec.pre.hooks},a.B;
SET hive.exec.post.hooks;
