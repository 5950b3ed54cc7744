// With -DTEAM, a library whose constructor has a worker call fill(). With
// -DFILL, that function. Otherwise a program that loads the library.
#include <dlfcn.h>
#include <omp.h>

void fill(double *a, int n);

#if defined TEAM
static double table[100000];
__attribute__((constructor)) static void start(void) {
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 1)
    fill(table, 100000);
}
#elif defined FILL
void fill(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[i] = i;
}
#else
int main(void) { return !dlopen("./library.so", RTLD_NOW); }
#endif
