apsis_module()
