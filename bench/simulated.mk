.PHONY: bench-simulated
EXTRA_DIST += bench/simulated.sh

if HAVE_SIMGRID
EXTRA_LTLIBRARIES = bench/simulated.la
CLEANFILES += bench/simulated.la
bench_simulated_la_SOURCES = bench/simulated.c bench/support.c
bench_simulated_la_CPPFLAGS = $(SIMULATED_CPPFLAGS)
bench_simulated_la_CFLAGS = $(AM_CFLAGS) -fopenmp-simd
bench_simulated_la_LDFLAGS = $(SIMULATED_LDFLAGS) -rpath $(libdir) \
	-Wl,--wrap=samesum_private_sum_columns,--wrap=samesum_private_window_from_columns \
	-Wl,--wrap=samesum_private_window_merge,--wrap=samesum_private_window_round
bench_simulated_la_LIBADD = $(SIMULATED_LIBS) verify/liboracle.la

bench-simulated: bench/simulated.la
	@$(srcdir)/bench/simulated.sh $(NODES)
else
bench-simulated:
	@echo 'make bench-simulated needs SimGrid: install it and run configure again' >&2; exit 1
endif
