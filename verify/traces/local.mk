TRACES_CPPFLAGS = $(VERIFY_CPPFLAGS) -I$(top_srcdir)/lib $(JANSSON_CFLAGS) $(DW_CFLAGS)

if HAVE_MPFR
noinst_LTLIBRARIES += verify/libtraces.la
verify_libtraces_la_SOURCES = \
	verify/traces/compare.c \
	verify/traces/difference.c verify/traces/difference.h \
	verify/traces/element_text.c verify/traces/element_text.h \
	verify/traces/explain.c verify/traces/explain.h \
	verify/traces/folder.c verify/traces/merge.c \
	verify/traces/names.c verify/traces/names.h \
	verify/traces/pairing.c verify/traces/pairing.h \
	verify/traces/rank_file.c verify/traces/rank_file.h \
	verify/traces/reduction.c verify/traces/reduction.h \
	verify/traces/report.h verify/traces/report_json.c verify/traces/report_junit.c \
	verify/traces/report_text.c \
	verify/traces/site.c verify/traces/site.h \
	verify/traces/support.c verify/traces/support.h \
	verify/traces/symbols.c verify/traces/symbols.h \
	verify/traces/trace.h \
	verify/traces/verdict.c verify/traces/verdict.h \
	verify/traces/waivers.c verify/traces/waivers.h \
	verify/traces/window.c verify/traces/window.h
verify_libtraces_la_CPPFLAGS = $(TRACES_CPPFLAGS)
verify_libtraces_la_LIBADD = lib/libtrace_writer.la $(JANSSON_LIBS) $(DW_LIBS) $(MPFR_LIBS) -ldl
endif
