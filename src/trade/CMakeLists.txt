regretcheck_module(trade USES prover sim)
