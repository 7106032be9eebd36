if HAVE_MPFR
noinst_LTLIBRARIES += verify/libstudy.la
verify_libstudy_la_SOURCES = \
	verify/study/model.c verify/study/model.h \
	verify/study/outputs.c verify/study/outputs.h \
	verify/study/page.c verify/study/page.h \
	verify/study/plot.c verify/study/plot.h \
	verify/study/records.c verify/study/records.h \
	verify/study/sites.c \
	verify/study/study.c verify/study/study.h \
	verify/study/terms.c \
	verify/study/tree.c verify/study/tree.h
verify_libstudy_la_CPPFLAGS = $(TRACES_CPPFLAGS)
endif

# Regenerates the tables and plots of papers/study.md.
.PHONY: study
study: all
	$(AM_TESTS_ENVIRONMENT) bash -c \
	  '. $(srcdir)/verify/tests/mpi/launch.bash && python3 $(srcdir)/papers/study/regenerate.py'
