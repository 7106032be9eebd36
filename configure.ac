AC_PREREQ([2.69])
AC_INIT([samesum], [0.1.0])
AC_CONFIG_SRCDIR([include/samesum.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])
AC_CANONICAL_HOST

dnl LEAVE_OUT(WHAT, WHY) adds to the list that configure prints last.
AC_DEFUN([LEAVE_OUT], [left_out="$left_out
  $1: $2"])
left_out=

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_ARG_WITH([fortran], [AS_HELP_STRING([--without-fortran], [build nothing in Fortran])], [],
  [with_fortran=check])
AS_IF([test "$with_fortran" = no], [FC=no])
AC_PROG_FC
AM_PROG_AR
LT_INIT
PKG_PROG_PKG_CONFIG

AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[
#include <float.h>
#if defined __FAST_MATH__ || __FINITE_MATH_ONLY__ || FLT_EVAL_METHOD == 2
#error
#endif
]], [[unsigned __int128 wide = 1; return (int)wide;]])], [],
  [AC_MSG_ERROR([samesum needs a 64-bit GCC or Clang with IEEE arithmetic:
remove -ffast-math, -Ofast, -ffinite-math-only and -mfpmath=387 from CFLAGS.
Programs that call samesum may use them.])])

AM_CONDITIONAL([X86_64], [test "$host_cpu" = x86_64])
AM_CONDITIONAL([AARCH64], [test "$host_cpu" = aarch64])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
WARNING_CFLAGS="-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes"
WARNING_CFLAGS="$WARNING_CFLAGS -Wmissing-prototypes -Wformat=2 -Wundef -Wvla"
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

dnl MPI. The wrapper only supplies flags, so that the core library never links to MPI.
AC_ARG_WITH([mpi], [AS_HELP_STRING([--without-mpi], [build the core library only])], [],
  [with_mpi=check])
AC_ARG_VAR([MPICC], [the MPI C compiler wrapper @<:@mpicc@:>@])
AC_ARG_VAR([MPIEXEC], [the MPI launcher @<:@the mpiexec that goes with MPICC@:>@])
AC_ARG_VAR([MPI_CFLAGS], [compiler flags for MPI, in place of those from MPICC])
AC_ARG_VAR([MPI_LIBS], [linker flags for MPI, in place of those from MPICC])
AS_IF([test "$with_mpi" = check && test -z "$MPICC$MPI_CFLAGS$MPI_LIBS" &&
    ! command -v mpicc >/dev/null], [with_mpi=no no_mpi="there is no mpicc; set MPICC"])
AS_IF([test "$with_mpi" = no], [
  LEAVE_OUT([the MPI layer, the drop-in and runs on ranks], [${no_mpi:---without-mpi}])], [
  : "${MPICC:=mpicc}"
  : "${MPIEXEC:=$(echo "$MPICC" | sed 's|mpi[[a-z]]*cc\([[^/]]*\)$|mpiexec\1|')}"
  AS_IF([test -z "$MPI_CFLAGS$MPI_LIBS"], [
    for flag in $($MPICC -show 2>&AS_MESSAGE_LOG_FD); do
      AS_CASE([$flag],
        [-I/usr/include], [],
        [-I*], [MPI_CFLAGS="$MPI_CFLAGS -isystem ${flag@%:@-I}"],
        [-D*], [MPI_CFLAGS="$MPI_CFLAGS $flag"],
        [-Wl,-Bsymbolic*], [],
        [-L* | -l* | -Wl,* | -pthread], [MPI_LIBS="$MPI_LIBS $flag"])
    done])
  AC_MSG_CHECKING([for MPI 3 through $MPICC])
  saved_CFLAGS=$CFLAGS saved_LIBS=$LIBS
  CFLAGS="$CFLAGS $MPI_CFLAGS" LIBS="$MPI_LIBS $LIBS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <mpi.h>]],
      [[MPI_Request request; return MPI_Ibarrier(MPI_COMM_WORLD, &request);]])],
    [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     AC_MSG_ERROR([cannot build an MPI program: set MPICC, or pass --without-mpi])])
  CFLAGS=$saved_CFLAGS LIBS=$saved_LIBS
  AC_DEFINE([HAVE_MPI], [1], [Define if the MPI layer is built.])
  AC_DEFINE_UNQUOTED([MPIEXEC], ["$MPIEXEC"], [The launcher of the MPI library in use.])])
AM_CONDITIONAL([HAVE_MPI], [test "$with_mpi" != no])

dnl Fortran is optional, and takes its MPI flags from a wrapper in the same way.
AC_ARG_VAR([MPIFC], [the MPI Fortran compiler wrapper @<:@the mpif90 that goes with MPICC@:>@])
AC_ARG_VAR([MPI_FCFLAGS], [Fortran compiler flags for MPI, in place of those from MPIFC])
AC_ARG_VAR([MPI_FCLIBS], [Fortran linker flags for MPI, in place of those from MPIFC])
have_fortran=no have_mpi_fortran=no
AC_LANG_PUSH([Fortran])
AS_IF([test "$with_fortran" = no], [LEAVE_OUT([everything in Fortran], [--without-fortran])], [
  AC_MSG_CHECKING([for a Fortran 2018 compiler])
  AC_LINK_IFELSE([AC_LANG_PROGRAM([], [[      implicit none (type, external)]])],
    [have_fortran=yes])
  AC_MSG_RESULT([$have_fortran])
  AS_CASE([$have_fortran:$with_fortran],
    [no:yes], [AC_MSG_ERROR([cannot build a Fortran program: set FC, or pass --without-fortran])],
    [no:*], [LEAVE_OUT([everything in Fortran], [no Fortran 2018 compiler; set FC])])])
AS_IF([test "$have_fortran" = yes && test "$with_mpi" != no], [
  : "${MPIFC:=$(echo "$MPICC" | sed 's|mpi[[a-z]]*cc\([[^/]]*\)$|mpif90\1|')}"
  AS_IF([test -z "$MPI_FCFLAGS$MPI_FCLIBS"], [
    for flag in $($MPIFC -show 2>&AS_MESSAGE_LOG_FD); do
      AS_CASE([$flag],
        [-I* | -D*], [MPI_FCFLAGS="$MPI_FCFLAGS $flag"],
        [-Wl,-Bsymbolic*], [],
        [-L* | -l* | -Wl,* | -pthread], [MPI_FCLIBS="$MPI_FCLIBS $flag"])
    done])
  AC_MSG_CHECKING([for mpi_f08 through $MPIFC])
  saved_FCFLAGS=$FCFLAGS saved_LIBS=$LIBS
  FCFLAGS="$FCFLAGS $MPI_FCFLAGS" LIBS="$MPI_FCLIBS $LIBS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([], [[      use mpi_f08
      call MPI_Barrier(MPI_COMM_WORLD)]])], [have_mpi_fortran=yes])
  AC_MSG_RESULT([$have_mpi_fortran])
  AS_IF([test "$have_mpi_fortran" = no],
    [LEAVE_OUT([the Fortran that needs MPI], [$FC cannot use mpi_f08; set MPIFC or FC])])
  FCFLAGS=$saved_FCFLAGS LIBS=$saved_LIBS])
AC_LANG_POP([Fortran])
AM_CONDITIONAL([HAVE_FORTRAN], [test "$have_fortran" = yes])
AM_CONDITIONAL([HAVE_MPI_FORTRAN], [test "$have_mpi_fortran" = yes])

dnl Comparing reals for equality is what this project is about.
AS_IF([test "$ac_cv_fc_compiler_gnu" = yes], [
  AM_FCFLAGS="-std=f2018 -fimplicit-none -ffp-contract=off"
  AM_FCFLAGS="$AM_FCFLAGS -Wall -Wextra -Wimplicit-interface -Wno-compare-reals"
  AS_IF([test "$enable_werror" = yes], [AM_FCFLAGS="$AM_FCFLAGS -Werror"])])
AC_SUBST([AM_FCFLAGS])
dnl Array descriptors differ between Fortran compilers, so C must see the header of this one.
AC_ARG_VAR([FORTRAN_BINDING_H], [the path of FC's ISO_Fortran_binding.h])
AS_IF([test "$ac_cv_fc_compiler_gnu" = yes],
  [: "${FORTRAN_BINDING_H:=$($FC -print-file-name=include/ISO_Fortran_binding.h)}"])
: "${FORTRAN_BINDING_H:=ISO_Fortran_binding.h}"
AS_IF([test "$with_mpi" != no], [AC_SUBST([FORTRAN_MPI_LIB], [-lsamesum_mpi])])
AM_CONDITIONAL([GNU_FORTRAN], [test "$ac_cv_fc_compiler_gnu" = yes])

m4_include([lib/cuda/local.m4])

dnl The libraries need none of these.
AC_OPENMP
AM_CONDITIONAL([HAVE_OPENMP], [test -n "$OPENMP_CFLAGS"])
lacking=
PKG_CHECK_MODULES([MPFR], [mpfr gmp], [], [lacking="$lacking, mpfr"])
PKG_CHECK_MODULES([JANSSON], [jansson], [], [lacking="$lacking, jansson"])
PKG_CHECK_MODULES([DW], [libdw], [], [lacking="$lacking, libdw"])
AS_IF([test -z "$lacking"], [have_mpfr=yes], [have_mpfr=no
  LEAVE_OUT([the samesum command, tests and benchmark], [pkg-config does not find${lacking@%:@,}])])
AM_CONDITIONAL([HAVE_MPFR], [test "$have_mpfr" = yes])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes],
  [have_cmocka=no; LEAVE_OUT([the tests], [pkg-config does not find cmocka])])
AM_CONDITIONAL([HAVE_TESTS], [test "$have_cmocka$have_mpfr" = yesyes])
AC_CHECK_PROG([HELP2MAN], [help2man], [help2man])
AS_IF([test "$cross_compiling" = yes], [HELP2MAN=])
AS_IF([test -z "$HELP2MAN"], [LEAVE_OUT([the man page], [it needs help2man and a native build])])
AM_CONDITIONAL([HAVE_HELP2MAN], [test -n "$HELP2MAN"])
m4_include([verify/formats/local.m4])
m4_include([verify/simulation/local.m4])

dnl Builds for different MPI libraries have the same names, so a program remembers where its own is.
AC_ARG_ENABLE([rpath],
  [AS_HELP_STRING([--disable-rpath], [leave the run path out of the flags from pkg-config])])
AS_IF([test "$enable_rpath" != no], [RPATH_FLAGS='-Wl,-rpath,${libdir}'])
AC_SUBST([RPATH_FLAGS])

AC_CONFIG_FILES([lib/cmake/samesumConfig.cmake lib/cmake/samesumConfigVersion.cmake])
AC_CONFIG_FILES([Makefile lib/samesum.pc lib/samesum-mpi.pc lib/samesum-pmpi.pc])
AC_CONFIG_FILES([lib/samesum-fortran.pc])
AC_OUTPUT

AS_IF([test -n "$left_out"], [AC_MSG_WARN([this build leaves out$left_out])])
