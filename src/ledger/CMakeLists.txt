regretcheck_module(ledger USES prover sim trade combinatorial)
