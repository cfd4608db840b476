regretcheck_module(sim USES support)
