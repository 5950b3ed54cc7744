// The points that examples/shrink reads. A second part stands for --skip,
// --delimiter and --columns.
#include "examples/shrink/read.h"
#include "test/fuzz/fuzz.h"

#include <math.h>

FILE *fuzz_fopen(const char *path, const char *mode) {
  (void)path, (void)mode;
  return open_text(input.part[0]);
}

// The reader asks for 40 MB, which is slow under ASan, and can need only a
// pointer or a number for each byte.
void *fuzz_reallocarray(void *old, size_t count, size_t size) {
  return realloc(old, (count < input.size + 1 ? count : input.size + 1) * size);
}

void try_input(void) {
  struct dialect dialect = {0};
  const unsigned char *options = (const unsigned char *)input.part[1];
  if (options && strlen(input.part[1]) >= 4) {
    dialect.skipped_lines = options[0] % 4;
    dialect.delimiter = ",;:| \t"[options[1] % 7];
    dialect.first_column = 1 + options[2] % 4;
    dialect.last_column = dialect.first_column + options[3] % 4;
  }
  struct points points = read_points("points", dialect);
  assert(points.count > 0 && points.dimensions > 0);
  for (int i = 0; i < points.count * points.dimensions; i++)
    assert(fabs(points.coordinates[i]) <= LARGEST_COORDINATE);
  free(points.coordinates);
}
