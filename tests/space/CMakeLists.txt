apsis_tests()
