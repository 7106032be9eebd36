if HAVE_TESTS
FIELD_TEST_FILES = verify/tests/field/elements.c verify/tests/field/model.c \
	verify/tests/field/trial.c verify/tests/field/trial.h
check_PROGRAMS += verify/tests/field/local
TESTS += verify/tests/field/local
verify_tests_field_local_SOURCES = verify/tests/field/local.c $(FIELD_TEST_FILES)
verify_tests_field_local_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_field_local_LDADD = $(CORE_TEST_LIBS)

if HAVE_MPI
check_PROGRAMS += verify/tests/field/global
TESTS += verify/tests/field/global.sh
verify_tests_field_global_SOURCES = verify/tests/field/global.c $(FIELD_TEST_FILES)
verify_tests_field_global_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_field_global_LDADD = lib/libsamesum_mpi.la $(CORE_TEST_LIBS) $(MPI_LIBS)
verify_tests_field_global_LDFLAGS = -no-install
endif
TESTS += verify/tests/field/headers.sh
AM_TESTS_ENVIRONMENT += export MPI_CFLAGS='$(MPI_CFLAGS)';
endif
EXTRA_DIST += verify/tests/field/global.sh verify/tests/field/headers.sh
