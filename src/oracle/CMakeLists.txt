regretcheck_module(oracle USES trade combinatorial)
