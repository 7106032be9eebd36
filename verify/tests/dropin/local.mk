DROP_IN_TESTS = verify/tests/dropin/fortran.sh verify/tests/dropin/lammps.sh \
	verify/tests/dropin/link.sh verify/tests/dropin/mpi4py.sh verify/tests/dropin/petsc.sh \
	verify/tests/dropin/report.sh verify/tests/dropin/run.sh verify/tests/dropin/spawn.sh
EXTRA_DIST += $(DROP_IN_TESTS) verify/tests/dropin/buffers.py verify/tests/dropin/common.bash \
	verify/tests/dropin/fortran_kind.inc verify/tests/dropin/npt.lammps
AM_TESTS_ENVIRONMENT += export CC='$(CC)' MPICC='$(MPICC)' MPIFC='$(MPIFC)';

if HAVE_MPI
if HAVE_TESTS
TESTS += $(DROP_IN_TESTS)
check_PROGRAMS += $(DROP_IN_SUBJECTS)

DROP_IN_SUBJECTS = verify/tests/dropin/program verify/tests/dropin/spawner
verify_tests_dropin_program_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CFLAGS)
verify_tests_dropin_program_LDADD = $(MPI_LIBS) -lm
verify_tests_dropin_spawner_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CFLAGS)
verify_tests_dropin_spawner_LDADD = $(MPI_LIBS) -lm

if HAVE_MPI_FORTRAN
DROP_IN_SUBJECTS += verify/tests/dropin/mpif_h verify/tests/dropin/use_mpi \
	verify/tests/dropin/use_mpi_f08
DROP_IN_FCFLAGS = $(AM_FCFLAGS) $(MPI_FCFLAGS)
# The older bindings take any buffer through an implicit interface, and mpif.h has unused names.
OLD_BINDING_FCFLAGS = $(DROP_IN_FCFLAGS)
if GNU_FORTRAN
OLD_BINDING_FCFLAGS += -std=legacy -w
endif

verify_tests_dropin_mpif_h_SOURCES = verify/tests/dropin/fortran.F90
verify_tests_dropin_mpif_h_CPPFLAGS = -DUSE_MPIF_H
verify_tests_dropin_mpif_h_FCFLAGS = $(OLD_BINDING_FCFLAGS)
verify_tests_dropin_mpif_h_LDADD = $(MPI_FCLIBS)
verify_tests_dropin_use_mpi_SOURCES = verify/tests/dropin/fortran.F90
verify_tests_dropin_use_mpi_CPPFLAGS = -DUSE_MPI
verify_tests_dropin_use_mpi_FCFLAGS = $(OLD_BINDING_FCFLAGS)
verify_tests_dropin_use_mpi_LDADD = $(MPI_FCLIBS)
verify_tests_dropin_use_mpi_f08_SOURCES = verify/tests/dropin/fortran.F90
verify_tests_dropin_use_mpi_f08_CPPFLAGS = -DUSE_MPI_F08
verify_tests_dropin_use_mpi_f08_FCFLAGS = $(DROP_IN_FCFLAGS)
verify_tests_dropin_use_mpi_f08_LDADD = $(MPI_FCLIBS)
endif
endif
endif
