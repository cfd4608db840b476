regretcheck_module(sim USES algebra)
