EXTRA_DIST += verify/tests/install/CMakeLists.txt verify/tests/install/check.sh \
	verify/tests/install/user.c verify/tests/install/user.F90

installcheck-local:
	$(AM_TESTS_ENVIRONMENT) export FC='$(FC)' libdir='$(libdir)' packages='$(pkgconfig_DATA)'; \
	name=$$(echo samesum | sed '$(transform)'); \
	test -z '$(bin_PROGRAMS)' || export samesum='$(bindir)'/$$name; \
	test -z '$(nodist_man1_MANS)' || export man_page='$(mandir)'/man1/$$name.1; \
	bash $(srcdir)/verify/tests/install/check.sh
