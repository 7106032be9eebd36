VERIFY_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/verify $(MPFR_CFLAGS) $(MPI_CFLAGS)

if HAVE_MPFR
noinst_LTLIBRARIES += verify/liboracle.la
verify_liboracle_la_SOURCES = verify/oracle/oracle.c verify/oracle/oracle.h
verify_liboracle_la_CPPFLAGS = $(VERIFY_CPPFLAGS)
verify_liboracle_la_LIBADD = $(MPFR_LIBS) -lm
endif

include verify/formats/local.mk
include verify/study/local.mk
include verify/cli/local.mk
include verify/examples/cg.mk
include verify/simulation/local.mk
include verify/traces/local.mk
include verify/tests/local.mk
include verify/tests/core/local.mk
include verify/tests/mpi/local.mk
include verify/tests/cuda/local.mk
include verify/tests/field/local.mk
include verify/tests/fortran/local.mk
include verify/tests/parallel/local.mk
include verify/tests/docs/local.mk
include verify/tests/dropin/local.mk
include verify/tests/install/local.mk
include verify/tests/traces/local.mk
include verify/tests/study/local.mk
