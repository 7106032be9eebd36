! minval, maxval, minloc and maxloc against the compiler's, on random sections of every type.
module extrema_cases
  use, intrinsic :: ieee_arithmetic
  use test_support
  implicit none (type, external)

  integer, parameter :: trials = 60

contains

  function specials()
    real :: specials(4)
    specials = ieee_value(0.0, [ieee_quiet_nan, ieee_positive_inf, ieee_negative_inf, &
      ieee_positive_subnormal])
  end function

#define INTEGERS(k) [integer(k) :: huge(whole), not(huge(whole)), -100, -1, 0, 1, 2, 77]
#define REALS(k) [real(k) :: specials(), 0.0, -0.0, tiny(whole), 1 + epsilon(whole), 1, -huge(whole)]

#define NAME int8_extrema
#define ELEMENT integer(int8)
#define MASK_KIND 4
#define CHOICES INTEGERS(int8)
#include "extrema.inc"

#define NAME int16_extrema
#define ELEMENT integer(int16)
#define MASK_KIND 8
#define CHOICES INTEGERS(int16)
#include "extrema.inc"

#define NAME int32_extrema
#define ELEMENT integer(int32)
#define MASK_KIND 1
#define CHOICES INTEGERS(int32)
#include "extrema.inc"

#define NAME int64_extrema
#define ELEMENT integer(int64)
#define MASK_KIND 2
#define CHOICES INTEGERS(int64)
#include "extrema.inc"

#define NAME real32_extrema
#define ELEMENT real(real32)
#define MASK_KIND 8
#define CHOICES REALS(real32)
#include "extrema.inc"

#define NAME real64_extrema
#define ELEMENT real(real64)
#define MASK_KIND 4
#define CHOICES REALS(real64)
#include "extrema.inc"

#define NAME real128_extrema
#define ELEMENT real(real128)
#define MASK_KIND 1
#define CHOICES REALS(real128)
#include "extrema.inc"

#define NAME string_extrema
#define ELEMENT character(3)
#define MASK_KIND 4
#define CHOICES [character(3) :: repeat(char(255), 3), '', 'ab', 'abc', 'b', char(200), char(0)]
#include "extrema.inc"

#ifdef __GFORTRAN__
#define NAME ucs4_extrema
#define ELEMENT character(2, kind=4)
#define MASK_KIND 2
#define CHOICES [character(2, kind=4) :: 4_'', 4_'a', char(256, 4), char(70000, 4)//4_'z']
#include "extrema.inc"
#endif

#ifdef __GFC_REAL_10__
#define NAME real80_extrema
#define ELEMENT real(10)
#define MASK_KIND 2
#define CHOICES REALS(10)
#include "extrema.inc"
#endif

  subroutine test_extrema()
    call int8_extrema()
    call int16_extrema()
    call int32_extrema()
    call int64_extrema()
    call real32_extrema()
    call real64_extrema()
    call real128_extrema()
    call string_extrema()
#ifdef __GFORTRAN__
    call ucs4_extrema()
#endif
#ifdef __GFC_REAL_10__
    call real80_extrema()
#endif
  end subroutine
end module
