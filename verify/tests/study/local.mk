EXTRA_DIST += verify/tests/study/file.py verify/tests/study/file.sh verify/tests/study/program.py \
	verify/tests/study/program.sh verify/tests/study/reports.py

if HAVE_TESTS
TESTS += verify/tests/study/file.sh
if HAVE_MPI
TESTS += verify/tests/study/program.sh
check_PROGRAMS += verify/tests/study/program
verify_tests_study_program_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CFLAGS)
verify_tests_study_program_CFLAGS = $(AM_CFLAGS) -g
verify_tests_study_program_LDFLAGS = -no-install
verify_tests_study_program_LDADD = lib/libsamesum_mpi.la $(MPI_LIBS)
endif
endif
