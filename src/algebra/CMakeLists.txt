regretcheck_module(algebra USES expr)
