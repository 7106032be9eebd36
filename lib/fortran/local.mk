FORTRAN_MODULE_INCLUDES = include/samesum_functions.inc include/samesum_mpi.inc
EXTRA_DIST += $(FORTRAN_MODULE_INCLUDES)
CLEANFILES += *.mod
DESCRIPTOR_CPPFLAGS = -DFORTRAN_BINDING_H='"$(FORTRAN_BINDING_H)"'
LINT_FLAGS += $(DESCRIPTOR_CPPFLAGS)

if HAVE_FORTRAN
noinst_LTLIBRARIES += lib/libdescriptors.la
lib_libdescriptors_la_SOURCES = lib/fortran/arguments.c lib/fortran/arguments.h \
	lib/fortran/batch.c lib/fortran/entries.h lib/fortran/reduce.c lib/fortran/reduction.c \
	lib/fortran/reduction.h lib/fortran/sums.c
lib_libdescriptors_la_CPPFLAGS = $(LIB_CPPFLAGS) $(MPI_CFLAGS) $(DESCRIPTOR_CPPFLAGS)
lib_libdescriptors_la_CFLAGS = $(LIB_CFLAGS)

lib_LTLIBRARIES += lib/libsamesum_fortran.la
pkgconfig_DATA += lib/samesum-fortran.pc
lib_libsamesum_fortran_la_SOURCES = include/samesum.F90
lib_libsamesum_fortran_la_CPPFLAGS =
lib_libsamesum_fortran_la_LIBADD = lib/libdescriptors.la lib/libsamesum.la
lib_libsamesum_fortran_la_LDFLAGS = $(LIB_LDFLAGS) $(FIND_SIBLINGS)
$(lib_libsamesum_fortran_la_OBJECTS): $(FORTRAN_MODULE_INCLUDES)
FORTRAN_LIBS = lib/libsamesum_fortran.la lib/libsamesum.la
if HAVE_MPI
lib_libdescriptors_la_SOURCES += lib/fortran/grid.c
lib_libsamesum_fortran_la_CPPFLAGS += -DHAVE_MPI
lib_libsamesum_fortran_la_LIBADD += lib/libsamesum_mpi.la $(MPI_LIBS)
FORTRAN_LIBS += lib/libsamesum_mpi.la
endif

# Not in includedir itself: pkg-config drops -I/usr/include, and gfortran does not look there.
install-data-local: lib/libsamesum_fortran.la
	$(MKDIR_P) '$(DESTDIR)$(pkgincludedir)'
	$(INSTALL_DATA) samesum*.mod '$(DESTDIR)$(pkgincludedir)'
uninstall-local:
	rm -f '$(DESTDIR)$(pkgincludedir)'/samesum*.mod
endif
