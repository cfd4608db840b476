regretcheck_module(ledger USES coq papers)
