#include <omp.h>

struct Error {
  unsigned *slot;
  ~Error();
};
Error::~Error() { *slot = omp_get_thread_num(); }
