! samesum in Fortran: `use samesum`. papers/manual/fortran.md is the reference.
!
! Arrays reach C as descriptors, so no section is copied. comm is a TYPE(MPI_Comm) or an INTEGER
! handle; taking it as TYPE(*) lets one module serve both, and programs without MPI.

module samesum_bindings
  use, intrinsic :: iso_c_binding
  implicit none (type, external)
  private

  public :: SAMESUM_OP_SUM, SAMESUM_OP_ABS_SUM, SAMESUM_OP_DOT, SAMESUM_OP_DOT_CONJ, &
    SAMESUM_OP_NORM2, SAMESUM_OP_MEAN, SAMESUM_OP_MINVAL, SAMESUM_OP_MAXVAL, SAMESUM_OP_MINLOC, &
    SAMESUM_OP_MAXLOC
  public :: samesum_array_reduce, samesum_prefix_sum, samesum_error_string
  public :: samesum_batch_init, samesum_batch_add, samesum_batch_start, samesum_batch_get, &
    samesum_batch_free
  public :: samesum_acc_init, samesum_acc_add, samesum_acc_merge, samesum_acc_subtract, &
    samesum_acc_round_f64, samesum_acc_round_f32, samesum_acc_sqrt_f64, samesum_acc_sqrt_f32
  public :: samesum_acc_save, samesum_acc_restore
  public :: samesum_set_threads, samesum_get_threads

  enum, bind(C)
    enumerator :: SAMESUM_OP_SUM = 1, SAMESUM_OP_ABS_SUM, SAMESUM_OP_DOT, SAMESUM_OP_DOT_CONJ, &
      SAMESUM_OP_NORM2, SAMESUM_OP_MEAN, SAMESUM_OP_MINVAL, SAMESUM_OP_MAXVAL, &
      SAMESUM_OP_MINLOC, SAMESUM_OP_MAXLOC
  end enum

  integer, parameter, public :: SAMESUM_ACC_BYTES = 592

  ! An exact running sum, which starts empty.
  type, bind(C), public :: samesum_acc
    private
    integer(c_int64_t) :: words(144) = 0
  end type

  ! Reductions that travel in one collective.
  type, bind(C), public :: samesum_batch
    private
    type(c_ptr) :: state = c_null_ptr
  end type

  interface
    subroutine samesum_array_reduce(op, array, result, dim, mask, weights, second, origin, comm, &
        stat) bind(C, name='samesum_fortran_reduce')
      import
      integer(c_int), value :: op
      type(*), intent(in) :: array(..)
      type(*), intent(inout) :: result(..)
      integer(c_int), intent(in), optional :: dim
      type(*), intent(in), optional :: mask(..), weights(..), second(..), origin(..), comm(..)
      integer(c_int), intent(out), optional :: stat
    end subroutine

    subroutine samesum_prefix_sum(terms, sums, kind, comm, stat) &
        bind(C, name='samesum_fortran_prefix_sum')
      import
      type(*), intent(in) :: terms(..)
      type(*), intent(inout) :: sums(..)
      integer(c_int), intent(in), optional :: kind
      type(*), intent(in), optional :: comm(..)
      integer(c_int), intent(out), optional :: stat
    end subroutine

    subroutine samesum_batch_init(batch, comm, stat) bind(C, name='samesum_fortran_batch_init')
      import
      type(samesum_batch), intent(inout) :: batch
      type(*), intent(in), optional :: comm(..)
      integer(c_int), intent(out), optional :: stat
    end subroutine

    subroutine samesum_batch_add(batch, op, array, dim, mask, weights, second, origin, stat) &
        bind(C, name='samesum_fortran_batch_add')
      import
      type(samesum_batch), intent(inout) :: batch
      integer(c_int), value :: op
      type(*), intent(in) :: array(..)
      integer(c_int), intent(in), optional :: dim
      type(*), intent(in), optional :: mask(..), weights(..), second(..), origin(..)
      integer(c_int), intent(out), optional :: stat
    end subroutine

    subroutine samesum_batch_start(batch, stat) bind(C, name='samesum_fortran_batch_start')
      import
      type(samesum_batch), intent(inout) :: batch
      integer(c_int), intent(out), optional :: stat
    end subroutine

    subroutine samesum_batch_get(batch, index, result, stat) &
        bind(C, name='samesum_fortran_batch_get')
      import
      type(samesum_batch), intent(inout) :: batch
      integer(c_int), value :: index
      type(*), intent(inout) :: result(..)
      integer(c_int), intent(out), optional :: stat
    end subroutine

    subroutine samesum_batch_free(batch) bind(C, name='samesum_fortran_batch_free')
      import
      type(samesum_batch), intent(inout) :: batch
    end subroutine

    pure subroutine samesum_acc_init(acc) bind(C)
      import
      type(samesum_acc), intent(out) :: acc
    end subroutine

    subroutine samesum_acc_add(acc, terms, mask, weights, stat) &
        bind(C, name='samesum_fortran_acc_add')
      import
      type(samesum_acc), intent(inout) :: acc
      type(*), intent(in) :: terms(..)
      type(*), intent(in), optional :: mask(..), weights(..)
      integer(c_int), intent(out), optional :: stat
    end subroutine

    pure subroutine samesum_acc_merge(acc, other) bind(C)
      import
      type(samesum_acc), intent(inout) :: acc
      type(samesum_acc), intent(in) :: other
    end subroutine

    pure subroutine samesum_acc_subtract(acc, other) bind(C)
      import
      type(samesum_acc), intent(inout) :: acc
      type(samesum_acc), intent(in) :: other
    end subroutine

    pure real(c_double) function samesum_acc_round_f64(acc) bind(C)
      import
      type(samesum_acc), intent(in) :: acc
    end function

    pure real(c_float) function samesum_acc_round_f32(acc) bind(C)
      import
      type(samesum_acc), intent(in) :: acc
    end function

    pure real(c_double) function samesum_acc_sqrt_f64(acc) bind(C)
      import
      type(samesum_acc), intent(in) :: acc
    end function

    pure real(c_float) function samesum_acc_sqrt_f32(acc) bind(C)
      import
      type(samesum_acc), intent(in) :: acc
    end function

    pure subroutine samesum_acc_save(acc, bytes) bind(C)
      import
      type(samesum_acc), intent(in) :: acc
      integer(c_int8_t), intent(out) :: bytes(SAMESUM_ACC_BYTES)
    end subroutine

    subroutine samesum_acc_restore(acc, bytes, stat) bind(C, name='samesum_fortran_acc_restore')
      import
      type(samesum_acc), intent(inout) :: acc
      integer(c_int8_t), intent(in) :: bytes(:)
      integer(c_int), intent(out), optional :: stat
    end subroutine

    subroutine samesum_set_threads(count) bind(C)
      import
      integer(c_int), value :: count
    end subroutine

    integer(c_int) function samesum_get_threads() bind(C)
      import
    end function

    integer(c_size_t) function error_text(error, text, size) &
        bind(C, name='samesum_fortran_error_text')
      import
      integer(c_int), value :: error
      character(kind=c_char), intent(out) :: text(*)
      integer(c_size_t), value :: size
    end function
  end interface

  public :: SAMESUM_INCLUSIVE, SAMESUM_EXCLUSIVE
  enum, bind(C)
    ! Not 0 and 1, so that an integer communicator given in this place is refused.
    enumerator :: SAMESUM_INCLUSIVE = -1, SAMESUM_EXCLUSIVE = -2
  end enum

#ifdef HAVE_MPI
#include "samesum_mpi.inc"
#endif

contains

  ! The cause of a nonzero stat, in words.
  function samesum_error_string(stat) result(cause)
    integer, intent(in) :: stat
    character(:), allocatable :: cause
    character(1024) :: text
    integer(c_size_t) :: length
    length = error_text(stat, text, len(text, c_size_t))
    cause = text(:length)
  end function

#ifdef HAVE_MPI
  ! Names this thread's next reduction in a trace.
  subroutine samesum_trace_label(label)
    character(*), intent(in) :: label
    call trace_label(trim(label)//c_null_char)
  end subroutine
#endif
end module

! The functions, once for each type.

#define MODULE_NAME samesum_real32
#define ELEMENT real(real32)
#define MAGNITUDE real(real32)
#include "samesum_functions.inc"

#define MODULE_NAME samesum_real64
#define ELEMENT real(real64)
#define MAGNITUDE real(real64)
#include "samesum_functions.inc"

#define MODULE_NAME samesum_real128
#define ELEMENT real(real128)
#include "samesum_functions.inc"

#define MODULE_NAME samesum_complex32
#define ELEMENT complex(real32)
#define MAGNITUDE real(real32)
#define NO_EXTREMA
#include "samesum_functions.inc"

#define MODULE_NAME samesum_complex64
#define ELEMENT complex(real64)
#define MAGNITUDE real(real64)
#define NO_EXTREMA
#include "samesum_functions.inc"

#define MODULE_NAME samesum_complex128
#define ELEMENT complex(real128)
#define NO_EXTREMA
#include "samesum_functions.inc"

#define MODULE_NAME samesum_int8
#define ELEMENT integer(int8)
#define NO_SUMS
#include "samesum_functions.inc"

#define MODULE_NAME samesum_int16
#define ELEMENT integer(int16)
#define NO_SUMS
#include "samesum_functions.inc"

#define MODULE_NAME samesum_int32
#define ELEMENT integer(int32)
#define NO_SUMS
#include "samesum_functions.inc"

#define MODULE_NAME samesum_int64
#define ELEMENT integer(int64)
#define NO_SUMS
#include "samesum_functions.inc"

#define MODULE_NAME samesum_string
#define ELEMENT character(*)
#define ONE_ELEMENT character(len(array))
#define NO_SUMS
#include "samesum_functions.inc"

#ifdef __GFORTRAN__
#define MODULE_NAME samesum_ucs4
#define ELEMENT character(*, kind=4)
#define ONE_ELEMENT character(len(array), kind=4)
#define NO_SUMS
#include "samesum_functions.inc"
#endif

#ifdef __GFC_REAL_10__
#define MODULE_NAME samesum_real80
#define ELEMENT real(10)
#include "samesum_functions.inc"

#define MODULE_NAME samesum_complex80
#define ELEMENT complex(10)
#define NO_EXTREMA
#include "samesum_functions.inc"
#endif

module samesum
  use samesum_bindings
  use samesum_real32
  use samesum_real64
  use samesum_real128
  use samesum_complex32
  use samesum_complex64
  use samesum_complex128
  use samesum_int8
  use samesum_int16
  use samesum_int32
  use samesum_int64
  use samesum_string
#ifdef __GFORTRAN__
  use samesum_ucs4
#endif
#ifdef __GFC_REAL_10__
  use samesum_real80
  use samesum_complex80
#endif
  implicit none (type, external)
  public
end module
