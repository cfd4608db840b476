regretcheck_module(expr USES exact)
