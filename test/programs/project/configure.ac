AC_INIT([user], [1])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
AC_OPENMP
LT_INIT([disable-static])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
