if HAVE_MPFR
noinst_LTLIBRARIES += verify/libformats.la
verify_libformats_la_SOURCES = \
	verify/formats/binary.c verify/formats/binary.h \
	verify/formats/decimal.c verify/formats/decimal.h \
	verify/formats/format.c verify/formats/format.h \
	verify/formats/input.c verify/formats/input.h \
	verify/formats/layout.c verify/formats/layout.h \
	verify/formats/matrix_market.c \
	verify/formats/netcdf.c \
	verify/formats/npy.c \
	verify/formats/number.c verify/formats/number.h \
	verify/formats/pairs.c verify/formats/pairs.h \
	verify/formats/raw.c \
	verify/formats/reader.c verify/formats/reader.h \
	verify/formats/row.c verify/formats/row.h \
	verify/formats/sample.c verify/formats/sample.h \
	verify/formats/text.c
verify_libformats_la_CPPFLAGS = $(AM_CPPFLAGS) $(NETCDF_CFLAGS)
verify_libformats_la_LIBADD = $(CSV_LIBS) -ldl -lm
if HAVE_NETCDF
verify_libformats_la_SOURCES += verify/formats/netcdf_library.c verify/formats/netcdf_library.h
endif
endif

EXTRA_DIST += verify/tests/formats_arrays.sh verify/tests/formats_arrays.py

if HAVE_TESTS
FORMATS_TESTS = verify/tests/formats_number verify/tests/formats_random verify/tests/formats_reader
check_PROGRAMS += $(FORMATS_TESTS)
TESTS += $(FORMATS_TESTS) verify/tests/formats_arrays.sh

verify_tests_formats_number_CPPFLAGS = $(VERIFY_CPPFLAGS) $(CMOCKA_CFLAGS)
verify_tests_formats_number_LDADD = verify/libformats.la $(CMOCKA_LIBS)
verify_tests_formats_random_SOURCES = verify/tests/formats_random.c verify/tests/formats_fuzz.c \
	verify/tests/formats_fuzz.h
verify_tests_formats_random_CPPFLAGS = $(VERIFY_CPPFLAGS) $(CMOCKA_CFLAGS)
verify_tests_formats_random_LDADD = verify/libformats.la $(MPFR_LIBS) $(CMOCKA_LIBS)
verify_tests_formats_reader_CPPFLAGS = $(VERIFY_CPPFLAGS) $(CMOCKA_CFLAGS)
verify_tests_formats_reader_LDADD = verify/libformats.la $(CMOCKA_LIBS)
endif

# make fuzz-formats FUZZ_FLAGS='-max_total_time=600 CORPUS'. Needs Clang's libFuzzer.
.PHONY: fuzz-formats
FUZZ_FLAGS = -max_total_time=30
CLEANFILES += verify/fuzz-formats
fuzz-formats:
	clang -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -I. \
	  $(VERIFY_CPPFLAGS) $(NETCDF_CFLAGS) $(srcdir)/verify/tests/formats_fuzz.c \
	  $$(printf '$(srcdir)/%s\n' $(verify_libformats_la_SOURCES) | grep '\.c$$') \
	  $(verify_libformats_la_LIBADD) -o verify/fuzz-formats
	verify/fuzz-formats $(FUZZ_FLAGS)
