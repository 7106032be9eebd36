TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = \
	: "$${SAMESUM_CASES:=$(abs_top_srcdir)/../shared/cases}"; \
	export SAMESUM_CASES MPIEXEC='$(MPIEXEC)' top_srcdir='$(abs_top_srcdir)';
# Open MPI jobs that run at once race to make and remove the folder that they share by default.
AM_TESTS_ENVIRONMENT += export OMPI_MCA_orte_top_session_dir="$${TMPDIR:-/tmp}/ompi.samesum.$$$$";

if HAVE_TESTS
CORE_TESTS = verify/tests/core/accumulator verify/tests/core/cases verify/tests/core/columns \
	verify/tests/core/edges verify/tests/core/environment verify/tests/core/random \
	verify/tests/core/window
check_PROGRAMS += $(CORE_TESTS)
TESTS += $(CORE_TESTS) verify/tests/symbols.sh

# These reach inside the library, to switch kernel sets and to watch the fast path.
CORE_TEST_CPPFLAGS = $(VERIFY_CPPFLAGS) -I$(top_srcdir)/lib $(CMOCKA_CFLAGS)
CORE_TEST_LIBS = verify/tests/core/libsupport.la
check_LTLIBRARIES += $(CORE_TEST_LIBS)
verify_tests_core_libsupport_la_SOURCES = verify/tests/core/support.c verify/tests/core/support.h
verify_tests_core_libsupport_la_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_core_libsupport_la_LIBADD = lib/libcore.la verify/liboracle.la $(CMOCKA_LIBS)
verify_tests_core_accumulator_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_core_accumulator_LDADD = $(CORE_TEST_LIBS)
verify_tests_core_cases_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_core_cases_LDADD = $(CORE_TEST_LIBS)
verify_tests_core_columns_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_core_columns_LDADD = $(CORE_TEST_LIBS)
verify_tests_core_edges_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_core_edges_LDADD = $(CORE_TEST_LIBS)
verify_tests_core_environment_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_core_environment_LDADD = $(CORE_TEST_LIBS)
verify_tests_core_random_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_core_random_LDADD = $(CORE_TEST_LIBS)
verify_tests_core_window_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_core_window_LDADD = $(CORE_TEST_LIBS)
endif
EXTRA_DIST += verify/tests/symbols.sh
