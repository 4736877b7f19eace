apsis_module(PRIVATE hwy::hwy)
