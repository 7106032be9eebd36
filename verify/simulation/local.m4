dnl SimGrid runs the MPI layer on thousands of simulated nodes.
AC_ARG_VAR([SMPICC], [SimGrid's compiler wrapper, or no @<:@smpicc@:>@])
AC_CHECK_PROG([SMPICC], [smpicc], [smpicc], [no])
AS_IF([test "$SMPICC" != no], [
  for flag in $($SMPICC -show -c none.c 2>&AS_MESSAGE_LOG_FD); do
    AS_CASE([$flag], [-I/usr/include], [],
      [-I*], [SMPI_CFLAGS="$SMPI_CFLAGS -isystem ${flag@%:@-I}"],
      [-L*], [SMPI_LIBS="$SMPI_LIBS $flag"])
  done],
  [LEAVE_OUT([simulated nodes], [no smpicc from SimGrid; set SMPICC])])
AC_SUBST([SMPI_CFLAGS], ["$SMPI_CFLAGS -DSMPI_NO_OVERRIDE_MALLOC -include smpi_helpers.h"])
AC_SUBST([SMPI_LIBS], ["$SMPI_LIBS -lsimgrid"])
AM_CONDITIONAL([HAVE_SIMGRID],
  [test "$SMPICC" != no && test "$with_mpi" != no && test "$enable_shared$have_mpfr" = yesyes])
AC_CONFIG_LINKS([verify/simulation/samesum-simulate:verify/simulation/samesum-simulate])
