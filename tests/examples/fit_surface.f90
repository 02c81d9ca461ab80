! Fits a surface with nodal, through iso_c_binding, and reads off its slopes.
! Build: gfortran fit_surface.f90 $(pkg-config --libs nodal)
program fit_surface
  use, intrinsic :: iso_c_binding
  implicit none

  interface
    integer(c_int) function nodal_mlp_new(layers, sizes, model) bind(c)
      import
      integer(c_size_t), value :: layers
      integer(c_size_t), intent(in) :: sizes(*)
      type(c_ptr), intent(out) :: model
    end function

    integer(c_int) function nodal_fit(model, rows, x, targets, options) bind(c)
      import
      type(c_ptr), value :: model, options
      integer(c_size_t), value :: rows
      real(c_double), intent(in) :: x(*), targets(*)
    end function

    integer(c_int) function nodal_predict(model, rows, x, y) bind(c)
      import
      type(c_ptr), value :: model
      integer(c_size_t), value :: rows
      real(c_double), intent(in) :: x(*)
      real(c_double), intent(out) :: y(*)
    end function

    integer(c_int) function nodal_predict_jacobians(model, rows, x, jacobians) bind(c)
      import
      type(c_ptr), value :: model
      integer(c_size_t), value :: rows
      real(c_double), intent(in) :: x(*)
      real(c_double), intent(out) :: jacobians(*)
    end function

    subroutine nodal_model_free(model) bind(c)
      import
      type(c_ptr), value :: model
    end subroutine

    type(c_ptr) function nodal_last_error() bind(c)
      import
    end function

    subroutine puts(text) bind(c)
      import
      type(c_ptr), value :: text
    end subroutine
  end interface

  ! A mole of an ideal gas: pressure from temperature and volume. Each of nodal's rows is a Fortran column.
  integer, parameter :: side = 15
  real(c_double), parameter :: gas_constant = 8.314_c_double, point(2) = [333.0_c_double, 0.0225_c_double]
  real(c_double) :: x(2, side, side), pressure(side, side), fitted(3), exact(3)
  type(c_ptr) :: model
  integer :: i, j

  do concurrent(i=1:side, j=1:side)
    x(:, i, j) = [250.0_c_double + 10*i, 0.015_c_double + 0.001_c_double*j]
  end do
  pressure = gas_constant*x(1, :, :)/x(2, :, :)

  call check(nodal_mlp_new(3_c_size_t, [integer(c_size_t) :: 2, 8, 1], model))
  call check(nodal_fit(model, size(pressure, kind=c_size_t), x, pressure, c_null_ptr))
  call check(nodal_predict(model, 1_c_size_t, point, fitted(1:1)))
  call check(nodal_predict_jacobians(model, 1_c_size_t, point, fitted(2:3)))
  call nodal_model_free(model)

  exact = gas_constant*point(1)/point(2)*[1.0_c_double, 1/point(1), -1/point(2)]
  print '(6x, 3a13)', 'p', 'dp/dT', 'dp/dV'
  print '(a6, 3es13.4)', 'fitted', fitted, 'exact', exact
  if (.not. all(abs(fitted/exact - 1) < 0.01)) error stop 'the fit is more than 1% off'

contains

  subroutine check(status)
    integer(c_int), intent(in) :: status
    if (status == 0) return
    call puts(nodal_last_error())
    error stop
  end subroutine

end program
