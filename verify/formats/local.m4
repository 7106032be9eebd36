dnl What the samesum command reads files with. Both are optional.
AC_ARG_WITH([libcsv], [AS_HELP_STRING([--without-libcsv], [do not read quoted CSV fields])])
AS_IF([test "$with_libcsv" != no],
  [AC_CHECK_HEADER([csv.h], [AC_CHECK_LIB([csv], [csv_parse], [CSV_LIBS=-lcsv])])])
AS_IF([test -n "$CSV_LIBS"], [AC_DEFINE([HAVE_LIBCSV], [1], [Define if libcsv is there.])],
  [LEAVE_OUT([quoted CSV fields], [built without libcsv])])
AC_SUBST([CSV_LIBS])

dnl netCDF-C is loaded at run time, by the name that linking would have recorded.
AC_ARG_WITH([netcdf], [AS_HELP_STRING([--without-netcdf], [do not read netCDF and HDF5 files])])
netcdf_soname=
AS_IF([test "$with_netcdf" != no], [PKG_CHECK_MODULES([NETCDF], [netcdf], [
  netcdf_libdir=$($PKG_CONFIG --variable=libdir netcdf)
  netcdf_soname=$($OBJDUMP -p "$netcdf_libdir/libnetcdf.so" | sed -n 's/^ *SONAME *//p')], [:])])
AS_IF([test -n "$netcdf_soname"],
  [AC_DEFINE_UNQUOTED([NETCDF_LIBRARY], ["$netcdf_libdir/$netcdf_soname"], [netCDF-C's path.])],
  [LEAVE_OUT([netCDF and HDF5 files], [built without a shared netCDF-C])])
AM_CONDITIONAL([HAVE_NETCDF], [test -n "$netcdf_soname"])
