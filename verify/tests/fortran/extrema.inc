! Extrema of one type against the intrinsics. Define NAME, ELEMENT, MASK_KIND, and CHOICES: the
! values to draw from, the special ones first.
subroutine NAME()
  ELEMENT, allocatable :: choices(:), whole(:, :, :)
  logical(MASK_KIND), allocatable :: truths(:, :, :)
  integer :: trial, n(3), step(3), long, from, most, density, i, j, k

  allocate (choices, source=CHOICES)
  do trial = 1, trials
    n = between(merge(0, 1, mod(trial, 8) == 0), [6, 6, 6])
    long = between(1, 3)
    if (mod(trial, 3) == 0) n(long) = between(1, 150)
    step = between(1, [2, 1, 3])
    from = between(1, size(choices))
    most = between(from, size(choices))
    density = between(0, 4)
    allocate (whole(n(1) * step(1), 0:n(2) + 1, n(3) * step(3)), truths(n(1), n(2), n(3)))
    do k = 1, size(whole, 3)
      do j = 0, n(2) + 1
        do i = 1, size(whole, 1)
          whole(i, j, k) = choices(between(from, most))
        end do
      end do
    end do
    truths = between(1, reshape([(16, i=1, product(n))], n)) <= density**2
    call compare(whole(::step(1), 1:n(2), size(whole, 3):1:-step(3)), truths)
    deallocate (whole, truths)
  end do

contains

  ! The standard leaves the sign of a zero open.
  elemental logical function same(a, b)
    ELEMENT, intent(in) :: a, b
    same = a == b .or. (a /= a .and. b /= b)
  end function

  subroutine compare(a, m)
    ELEMENT, intent(in) :: a(:, :, :)
    logical(MASK_KIND), intent(in) :: m(:, :, :)
    integer :: dim, low(3), high(3)

    call check(same(samesum_minval(a), minval(a)), 'minval')
    call check(same(samesum_maxval(a, mask=m), maxval(a, mask=m)), 'masked maxval')
    call check(same(samesum_minval(a, mask=.false.), minval(a, mask=.false.)), 'scalar mask')
    call check(all(samesum_maxloc(a) == maxloc(a)), 'maxloc')
    call check(all(samesum_minloc(a, mask=m) == minloc(a, mask=m)), 'masked minloc')
    do dim = 1, 3
      low = 1
      high = shape(a)
      call share_out(size(a, dim), low(dim), high(dim))
      call compare_blocks(a, m, dim, low, a(low(1):high(1), low(2):high(2), low(3):high(3)), &
        m(low(1):high(1), low(2):high(2), low(3):high(3)))
    end do
  end subroutine

  ! The block is this rank's part of a, which is cut along dim.
  subroutine compare_blocks(a, m, dim, origin, block, block_mask)
    ELEMENT, intent(in) :: a(:, :, :), block(:, :, :)
    logical(MASK_KIND), intent(in) :: m(:, :, :), block_mask(:, :, :)
    integer, intent(in) :: dim, origin(3)
    ELEMENT, allocatable :: values(:, :)
    integer(int64), allocatable :: locations(:, :)
    integer :: kept(2)

    kept = pack(shape(a), [1, 2, 3] /= dim)
    allocate (values(kept(1), kept(2)), locations(kept(1), kept(2)))
    call samesum_array_reduce(SAMESUM_OP_MAXVAL, a, values, dim=dim)
    call check(all(same(values, maxval(a, dim))), 'maxval along dim')

    call check(same(samesum_minval(block, mask=block_mask, comm=world), minval(a, mask=m)), &
      'global minval')
    call check(all(samesum_maxloc(block, mask=block_mask, origin=origin, comm=world) &
      == maxloc(a, mask=m)), 'global maxloc')
    call samesum_array_reduce(SAMESUM_OP_MAXLOC, block, locations, dim, origin=origin, comm=world)
    call check(all(locations == maxloc(a, dim)), 'global maxloc along dim')

    ! gfortran 12 makes no result if a masked dimension is empty.
    if (size(a, dim) == 0) return
    call samesum_array_reduce(SAMESUM_OP_MINLOC, a, locations, dim=dim, mask=m)
    call check(all(locations == minloc(a, dim, mask=m)), 'masked minloc along dim')
    call samesum_array_reduce(SAMESUM_OP_MINVAL, block, values, dim, block_mask, comm=world)
    call check(all(same(values, minval(a, dim, mask=m))), 'global minval along dim')
  end subroutine
end subroutine

#undef NAME
#undef ELEMENT
#undef MASK_KIND
#undef CHOICES
