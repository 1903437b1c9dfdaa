//! Rules about statements that the engine will refuse.

rule_files! {}
