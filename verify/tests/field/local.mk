if HAVE_TESTS
FIELD_TEST_FILES = verify/tests/field/elements.c verify/tests/field/model.c \
	verify/tests/field/trial.c verify/tests/field/trial.h
check_PROGRAMS += verify/tests/field/local
TESTS += verify/tests/field/local
verify_tests_field_local_SOURCES = verify/tests/field/local.c $(FIELD_TEST_FILES)
verify_tests_field_local_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_field_local_LDADD = $(CORE_TEST_LIBS)
endif
