// Each variant returns something else if it is taken for the plain one.
#include <omp.h>

#ifndef NAME
#define NAME callee
#endif

unsigned NAME(unsigned x) {
#if defined THREAD_LOCAL
  static _Thread_local unsigned calls;
  return x + calls++;
#elif defined NUMBERED
#pragma omp barrier
  return x + omp_get_thread_num();
#else
  return x * x;
#endif
}

#ifdef UNUSED
void missing(void);
void unused(void) { missing(); }
#endif
