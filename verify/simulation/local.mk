if HAVE_SIMGRID
# A simulated program is a shared object, which SimGrid loads once for each rank.
SIMULATED_CPPFLAGS = $(LIB_CPPFLAGS) -I$(top_srcdir)/verify $(SMPI_CFLAGS)
SIMULATED_LDFLAGS = -module -shared -avoid-version -no-undefined
SIMULATED_LIBS = verify/simulation/libmpi.la lib/libtrace_writer.la lib/libsamesum.la $(SMPI_LIBS) -lm

noinst_LTLIBRARIES += verify/simulation/libmpi.la
verify_simulation_libmpi_la_SOURCES = $(lib_libsamesum_mpi_la_SOURCES)
verify_simulation_libmpi_la_CPPFLAGS = $(SIMULATED_CPPFLAGS)
verify_simulation_libmpi_la_CFLAGS = $(lib_libsamesum_mpi_la_CFLAGS) -shared

simulationdir = $(pkglibexecdir)
dist_simulation_SCRIPTS = verify/simulation/samesum-simulate
simulation_LTLIBRARIES = verify/simulation/simulated-worker.la
verify_simulation_simulated_worker_la_SOURCES = $(verify_samesum_worker_SOURCES)
verify_simulation_simulated_worker_la_CPPFLAGS = $(SIMULATED_CPPFLAGS)
verify_simulation_simulated_worker_la_LDFLAGS = $(SIMULATED_LDFLAGS)
verify_simulation_simulated_worker_la_LIBADD = $(SIMULATED_LIBS)
endif
