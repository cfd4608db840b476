regretcheck_module(prover USES algebra)
