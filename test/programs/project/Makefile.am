AM_CFLAGS = $(OPENMP_CFLAGS)

lib_LTLIBRARIES = libsecond.la
libsecond_la_SOURCES = kernel.c
libsecond_la_CPPFLAGS = -DKERNEL=second

bin_PROGRAMS = adapted
adapted_SOURCES = caller.c kernel.c
adapted_CPPFLAGS = -DKERNEL=first
adapted_LDADD = libsecond.la
