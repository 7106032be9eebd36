if HAVE_TESTS
PARALLEL_TESTS = verify/tests/parallel/prefix \
	verify/tests/parallel/threads verify/tests/parallel/unload
if HAVE_OPENMP
PARALLEL_TESTS += verify/tests/parallel/openmp
endif
check_PROGRAMS += $(PARALLEL_TESTS)
TESTS += $(PARALLEL_TESTS)

verify_tests_parallel_prefix_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_parallel_prefix_LDADD = $(CORE_TEST_LIBS)
verify_tests_parallel_threads_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_parallel_threads_LDADD = $(CORE_TEST_LIBS)
verify_tests_parallel_unload_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_parallel_unload_LDADD = $(CMOCKA_LIBS) -ldl
verify_tests_parallel_openmp_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_parallel_openmp_CFLAGS = $(AM_CFLAGS) $(OPENMP_CFLAGS)
verify_tests_parallel_openmp_LDADD = $(CORE_TEST_LIBS)
endif
