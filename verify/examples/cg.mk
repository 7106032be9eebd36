# The solver and the lattice examples. The solver reads its matrices with the command's readers.
CG_SOURCES = verify/examples/cg.c verify/examples/cg_matrix.c verify/examples/cg_matrix.h \
	verify/examples/cg_gpu.h
CG_LIBS = verify/libformats.la lib/libsamesum.la -lm

if HAVE_MPFR
noinst_PROGRAMS += verify/examples/cg
verify_examples_cg_SOURCES = $(CG_SOURCES)
verify_examples_cg_CPPFLAGS = $(VERIFY_CPPFLAGS)
verify_examples_cg_CFLAGS = $(AM_CFLAGS) $(OPENMP_CFLAGS)
verify_examples_cg_LDFLAGS = -no-install
verify_examples_cg_LDADD = $(CG_LIBS)
if HAVE_MPI
verify_examples_cg_LDADD += lib/libsamesum_mpi.la $(MPI_LIBS)
else
verify_examples_cg_CPPFLAGS += -DWITHOUT_MPI
endif
if HAVE_CUDA
verify_examples_cg_SOURCES += verify/examples/cg_gpu.c
verify_examples_cg_CPPFLAGS += -DWITH_GPU $(CUDA_CFLAGS)
verify_examples_cg_LDADD += lib/libsamesum_cuda.la $(CUDA_LIBS)
LINT_FLAGS += -DWITH_GPU
endif
endif

if HAVE_MPI
noinst_PROGRAMS += verify/examples/lattice
verify_examples_lattice_CPPFLAGS = $(VERIFY_CPPFLAGS)
verify_examples_lattice_LDFLAGS = -no-install
verify_examples_lattice_LDADD = lib/libsamesum_mpi.la lib/libsamesum.la $(MPI_LIBS)

if HAVE_TESTS
check_PROGRAMS += verify/tests/parallel/serial_cg
verify_tests_parallel_serial_cg_SOURCES = $(CG_SOURCES)
verify_tests_parallel_serial_cg_CPPFLAGS = $(VERIFY_CPPFLAGS) -DWITHOUT_MPI
verify_tests_parallel_serial_cg_LDFLAGS = -no-install
verify_tests_parallel_serial_cg_LDADD = $(CG_LIBS)
TESTS += $(EXAMPLE_TESTS)
endif
endif

EXAMPLE_TESTS = verify/tests/parallel/cg.sh verify/tests/parallel/cg_cases.sh \
	verify/tests/parallel/lattice.sh verify/tests/parallel/verified.sh
EXTRA_DIST += $(EXAMPLE_TESTS) verify/tests/parallel/cg.bash
