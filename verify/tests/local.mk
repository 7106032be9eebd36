TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = \
	: "$${SAMESUM_CASES:=$(abs_top_srcdir)/../shared/cases}"; \
	export SAMESUM_CASES MPIEXEC='$(MPIEXEC)' top_srcdir='$(abs_top_srcdir)';
