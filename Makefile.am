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
CLEANFILES = compile_flags.txt
LINT_FLAGS =
EXTRA_DIST = README.md bootstrap papers

# The pages keep their folders, so that their links hold.
PAGES = $$(cd $(srcdir)/papers && find . -name '*.md' -o -name '*.svg' -o -name '*.bib')
install-data-hook:
	for page in $(PAGES); do $(MKDIR_P) '$(DESTDIR)$(docdir)'/"$${page%/*}" && \
		$(INSTALL_DATA) $(srcdir)/papers/$$page '$(DESTDIR)$(docdir)'/$$page || exit; done
uninstall-hook:
	for page in $(PAGES); do rm -f '$(DESTDIR)$(docdir)'/$$page; done

include lib/local.mk
include lib/cuda/local.mk
include lib/field/local.mk
include lib/fortran/local.mk
include lib/trace/local.mk
include verify/local.mk
include bench/local.mk
include bench/simulated.mk

# Libtool records libdir as it links, so a new prefix must link again.
$(lib_LTLIBRARIES) $(simulation_LTLIBRARIES): Makefile

# For clang-tidy: flags under which every C file compiles.
compile_flags.txt: Makefile
	printf '%s\n' $(DEFS) -I. $(CLI_CPPFLAGS) $(LIB_CPPFLAGS) $(LINT_FLAGS) -std=c11 >$@
