# The writer needs no MPI, so that tests can make traces with it.
noinst_LTLIBRARIES += lib/libtrace_writer.la
lib_libtrace_writer_la_SOURCES = \
	lib/trace/format.h lib/trace/keyed.c lib/trace/keyed.h lib/trace/stamp.h \
	lib/trace/values.h lib/trace/writer.c lib/trace/writer.h
lib_libtrace_writer_la_CPPFLAGS = $(LIB_CPPFLAGS)
lib_libtrace_writer_la_CFLAGS = $(LIB_CFLAGS)

if HAVE_MPI
lib_libsamesum_mpi_la_SOURCES += \
	lib/trace/groups.c lib/trace/groups.h lib/trace/hooks.c lib/trace/hooks.h \
	lib/trace/recorder.c lib/trace/recorder.h lib/trace/reduction.c lib/trace/reduction.h \
	lib/trace/sites.c lib/trace/sites.h lib/trace/stack.c lib/trace/stack.h
lib_libsamesum_mpi_la_LIBADD += lib/libtrace_writer.la -ldl
endif
