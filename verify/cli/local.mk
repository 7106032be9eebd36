if HAVE_MPFR
noinst_LTLIBRARIES += verify/libformats.la
verify_libformats_la_SOURCES = \
	verify/formats/format.c verify/formats/format.h \
	verify/formats/input.c verify/formats/input.h \
	verify/formats/matrix_market.c \
	verify/formats/number.c verify/formats/number.h \
	verify/formats/pairs.c verify/formats/pairs.h \
	verify/formats/reader.c verify/formats/reader.h \
	verify/formats/text.c
verify_libformats_la_LIBADD = -lm
endif

if HAVE_TESTS
CLI_PROGRAM_TESTS = verify/tests/formats_number verify/tests/formats_reader
check_PROGRAMS += $(CLI_PROGRAM_TESTS)
TESTS += $(CLI_PROGRAM_TESTS)
CLI_TEST_CPPFLAGS = $(VERIFY_CPPFLAGS) $(CMOCKA_CFLAGS)
verify_tests_formats_number_CPPFLAGS = $(CLI_TEST_CPPFLAGS)
verify_tests_formats_number_LDADD = verify/libformats.la $(CMOCKA_LIBS)
verify_tests_formats_reader_CPPFLAGS = $(CLI_TEST_CPPFLAGS)
verify_tests_formats_reader_LDADD = verify/libformats.la $(CMOCKA_LIBS)
endif
