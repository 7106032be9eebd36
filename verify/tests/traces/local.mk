TRACE_SCRIPT_TESTS = verify/tests/traces/blame.sh verify/tests/traces/blind_spots.sh \
	verify/tests/traces/fortran.sh verify/tests/traces/lammps.sh verify/tests/traces/offline.sh \
	verify/tests/traces/simulate.sh verify/tests/traces/sweeps.sh
EXTRA_DIST += $(TRACE_SCRIPT_TESTS) verify/tests/traces/common.bash verify/tests/traces/golden

if HAVE_TESTS
TRACE_PROGRAM_TESTS = verify/tests/traces/format verify/tests/traces/properties
check_PROGRAMS += $(TRACE_PROGRAM_TESTS)
TESTS += $(TRACE_PROGRAM_TESTS)
TRACE_TEST_CPPFLAGS = $(TRACES_CPPFLAGS) $(CMOCKA_CFLAGS)
TRACE_TEST_LIBS = verify/tests/traces/libmodel.la
check_LTLIBRARIES += $(TRACE_TEST_LIBS)
verify_tests_traces_libmodel_la_SOURCES = verify/tests/traces/model.c verify/tests/traces/model.h \
	verify/cli/command.c
verify_tests_traces_libmodel_la_CPPFLAGS = $(TRACE_TEST_CPPFLAGS)
verify_tests_traces_libmodel_la_LIBADD = verify/libtraces.la $(CORE_TEST_LIBS)
verify_tests_traces_format_CPPFLAGS = $(TRACE_TEST_CPPFLAGS)
verify_tests_traces_format_LDADD = $(TRACE_TEST_LIBS)
verify_tests_traces_properties_CPPFLAGS = $(TRACE_TEST_CPPFLAGS)
verify_tests_traces_properties_LDADD = $(TRACE_TEST_LIBS)

if HAVE_MPI
TESTS += $(TRACE_SCRIPT_TESTS)
check_PROGRAMS += verify/tests/traces/planted
verify_tests_traces_planted_CPPFLAGS = $(VERIFY_CPPFLAGS)
verify_tests_traces_planted_CFLAGS = $(AM_CFLAGS) -g
verify_tests_traces_planted_LDFLAGS = -no-install
verify_tests_traces_planted_LDADD = lib/libsamesum_mpi.la lib/libsamesum.la $(MPI_LIBS) -lm
check_LTLIBRARIES += verify/tests/traces/libfull_disk.la
verify_tests_traces_libfull_disk_la_SOURCES = verify/tests/traces/full_disk.c
verify_tests_traces_libfull_disk_la_LDFLAGS = -module -shared -avoid-version -rpath $(libdir)

if HAVE_MPI_FORTRAN
check_PROGRAMS += verify/tests/traces/planted_fortran
verify_tests_traces_planted_fortran_SOURCES = verify/tests/traces/planted_fortran.F90
verify_tests_traces_planted_fortran_CPPFLAGS =
verify_tests_traces_planted_fortran_FCFLAGS = $(AM_FCFLAGS) $(MPI_FCFLAGS) -g
verify_tests_traces_planted_fortran_LDFLAGS = -no-install
verify_tests_traces_planted_fortran_LDADD = $(FORTRAN_LIBS) $(MPI_FCLIBS)
$(verify_tests_traces_planted_fortran_OBJECTS): lib/libsamesum_fortran.la
endif
endif
endif
