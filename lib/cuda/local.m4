dnl The GPU back end. Only its kernels need nvcc; the rest is C on the CUDA runtime.
AC_ARG_WITH([cuda],
  [AS_HELP_STRING([--with-cuda@<:@=DIR@:>@], [build the GPU back end, with the toolkit in DIR])],
  [], [with_cuda=no])
AC_ARG_VAR([NVCC], [the CUDA compiler])
AC_ARG_VAR([NVCCFLAGS], [flags for NVCC @<:@-arch=all-major@:>@])
AS_IF([test "$with_cuda" != no], [
  AS_IF([test "$with_cuda" = yes], [cuda_path=$PATH:/usr/local/cuda/bin], [cuda_path=$with_cuda/bin])
  AC_PATH_PROG([NVCC], [nvcc], [], [$cuda_path])
  AS_IF([test -z "$NVCC"], [AC_MSG_ERROR([cannot find nvcc: pass --with-cuda=DIR, or set NVCC])])
  : "${NVCCFLAGS:=-arch=all-major}"
  dnl nvcc knows where its toolkit keeps headers and libraries.
  cuda_dirs=$($NVCC --dryrun -c -x cu /dev/null 2>&1 | grep -E '^.. (INCLUDES|LIBRARIES)=' | tr '="' '  ')
  for flag in $cuda_dirs; do
    AS_CASE([$flag],
      [*/stubs], [],
      [-I*], [CUDA_CFLAGS="$CUDA_CFLAGS -isystem ${flag@%:@-I}"],
      [-L*], [CUDA_LIBS="$CUDA_LIBS $flag -Wl,-rpath,${flag@%:@-L}"])
  done
  CUDA_LIBS="$CUDA_LIBS -lcudart"
  AC_MSG_CHECKING([for the CUDA runtime, 12 or later])
  saved_CFLAGS=$CFLAGS saved_LIBS=$LIBS
  CFLAGS="$CFLAGS $CUDA_CFLAGS" LIBS="$CUDA_LIBS $LIBS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <cuda_runtime_api.h>]],
      [[_Static_assert(CUDART_VERSION >= 12000, ""); return cudaFree(0);]])],
    [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     AC_MSG_ERROR([cannot build a program on the CUDA runtime of $NVCC])])
  AC_CHECK_LIB([cublas], [cublasDdot_v2],
    [have_cublas=yes; AC_DEFINE([HAVE_CUBLAS], [1], [Define if the benchmark has GPU rows.])],
    [LEAVE_OUT([the benchmark's GPU rows], [no cuBLAS])])
  CFLAGS=$saved_CFLAGS LIBS=$saved_LIBS
  AS_IF([test "$with_mpi" != no], [CUDA_REQUIRES=samesum-mpi])
  AC_DEFINE([HAVE_CUDA], [1], [Define if the GPU back end is built.])
  AC_CONFIG_FILES([lib/cuda/samesum-cuda.pc])])
AC_SUBST([CUDA_CFLAGS])
AC_SUBST([CUDA_LIBS])
AC_SUBST([CUDA_REQUIRES])
AM_CONDITIONAL([HAVE_CUDA], [test "$with_cuda" != no])
AM_CONDITIONAL([HAVE_CUBLAS], [test "$have_cublas" = yes])
