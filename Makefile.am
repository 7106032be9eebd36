ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -include config.h -I$(top_srcdir)/include
# A fused a*b+c would break the error bounds and the oracle's models alike.
AM_CFLAGS = -std=c11 -ffp-contract=off $(WARNING_CFLAGS)

bin_PROGRAMS =
check_PROGRAMS =
check_LTLIBRARIES =
noinst_PROGRAMS =
noinst_LTLIBRARIES =
EXTRA_PROGRAMS =
TESTS =
CLEANFILES =
EXTRA_DIST = README.md bootstrap papers

include lib/local.mk
include verify/local.mk
include bench/local.mk
