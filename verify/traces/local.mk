TRACES_CPPFLAGS = $(VERIFY_CPPFLAGS) -I$(top_srcdir)/lib $(JANSSON_CFLAGS) $(DW_CFLAGS)

if HAVE_MPFR
noinst_LTLIBRARIES += verify/libtraces.la
verify_libtraces_la_SOURCES = \
	verify/traces/folder.c verify/traces/merge.c \
	verify/traces/names.c verify/traces/names.h \
	verify/traces/rank_file.c verify/traces/rank_file.h \
	verify/traces/reduction.c verify/traces/reduction.h \
	verify/traces/site.c verify/traces/site.h \
	verify/traces/support.c verify/traces/support.h \
	verify/traces/symbols.c verify/traces/symbols.h \
	verify/traces/trace.h verify/traces/window.c verify/traces/window.h
verify_libtraces_la_CPPFLAGS = $(TRACES_CPPFLAGS)
verify_libtraces_la_LIBADD = $(JANSSON_LIBS) $(DW_LIBS) -ldl
endif
