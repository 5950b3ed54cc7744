project('user', 'c')
# Debian 12's Meson does not know this clang's version of OpenMP.
openmp = declare_dependency(compile_args: '-fopenmp', link_args: '-fopenmp')
needs = [openmp, dependency('adapt')]
second = shared_library('second', 'kernel.c', c_args: '-DKERNEL=second', dependencies: needs)
executable('adapted', 'caller.c', 'kernel.c', c_args: '-DKERNEL=first', dependencies: needs,
  link_with: second)
