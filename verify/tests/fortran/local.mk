FORTRAN_TEST_INCLUDES = verify/tests/fortran/extrema.inc verify/tests/fortran/extrema_cases.inc \
	verify/tests/fortran/sum_cases.inc verify/tests/fortran/support.inc
EXTRA_DIST += verify/tests/fortran/module.sh $(FORTRAN_TEST_INCLUDES)

if HAVE_MPI_FORTRAN
noinst_PROGRAMS += verify/examples/budget
verify_examples_budget_SOURCES = verify/examples/budget.f90
verify_examples_budget_FCFLAGS = $(AM_FCFLAGS) $(MPI_FCFLAGS)
verify_examples_budget_LDADD = $(FORTRAN_LIBS) $(MPI_FCLIBS)
verify_examples_budget_LDFLAGS = -no-install
$(verify_examples_budget_OBJECTS): lib/libsamesum_fortran.la
endif

if HAVE_FORTRAN
if HAVE_TESTS
check_PROGRAMS += verify/tests/fortran/module
TESTS += verify/tests/fortran/module.sh
verify_tests_fortran_module_SOURCES = verify/tests/fortran/module.F90
verify_tests_fortran_module_CPPFLAGS =
verify_tests_fortran_module_FCFLAGS = $(AM_FCFLAGS) $(MPI_FCFLAGS)
verify_tests_fortran_module_LDADD = $(FORTRAN_LIBS)
verify_tests_fortran_module_LDFLAGS = -no-install
if HAVE_MPI_FORTRAN
verify_tests_fortran_module_CPPFLAGS += -DHAVE_MPI
verify_tests_fortran_module_LDADD += $(MPI_FCLIBS)
endif
$(verify_tests_fortran_module_OBJECTS): lib/libsamesum_fortran.la $(FORTRAN_TEST_INCLUDES)
endif
endif
