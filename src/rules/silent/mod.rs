//! Rules about statements that run, and give a wrong answer.

rule_files! {}
