TRACE_SCRIPT_TESTS = verify/tests/traces/blame.sh verify/tests/traces/blind_spots.sh \
	verify/tests/traces/fortran.sh verify/tests/traces/lammps.sh verify/tests/traces/offline.sh \
	verify/tests/traces/simulate.sh verify/tests/traces/sweeps.sh
EXTRA_DIST += $(TRACE_SCRIPT_TESTS) verify/tests/traces/common.bash

if HAVE_TESTS
if HAVE_MPI
TESTS += $(TRACE_SCRIPT_TESTS)
check_PROGRAMS += verify/tests/traces/planted
verify_tests_traces_planted_CPPFLAGS = $(VERIFY_CPPFLAGS)
verify_tests_traces_planted_CFLAGS = $(AM_CFLAGS) -g
verify_tests_traces_planted_LDFLAGS = -no-install
verify_tests_traces_planted_LDADD = lib/libsamesum_mpi.la lib/libsamesum.la $(MPI_LIBS) -lm
check_LTLIBRARIES += verify/tests/traces/libfull_disk.la
verify_tests_traces_libfull_disk_la_SOURCES = verify/tests/traces/full_disk.c
verify_tests_traces_libfull_disk_la_LDFLAGS = -module -avoid-version -rpath $(libdir)
endif
endif
