regretcheck_module(ledger USES coq sim trade combinatorial)
