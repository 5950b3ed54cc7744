// Relies on an overlap check counting bytes: streams of different element sizes
// and strides start at every small distance, or touch only at their far ends.
#include "trial.h"

#define MAP(name, To, to_step, From, from_step)                                \
  KERNEL void name(char *out, const char *in, long n) {                        \
    for (long i = 0; i < n; i++) {                                             \
      From from;                                                               \
      memcpy(&from, in + i * (from_step), sizeof from);                        \
      To to = from * 3u + (from >> (sizeof from * 8 - 7)) + i;                 \
      memcpy(out + i * (to_step), &to, sizeof to);                             \
    }                                                                          \
  }

#define MAPS(X)                                                                \
  X(alike, uint32_t, 4, uint32_t, 4)                                           \
  X(widen, uint64_t, 8, uint8_t, 1)                                            \
  X(narrow, uint16_t, 2, uint64_t, 8)                                          \
  X(sparse, uint8_t, 6, uint32_t, 6)                                           \
  X(crossing, uint32_t, -4, uint16_t, 2)                                       \
  X(descending, uint64_t, -8, uint32_t, -8)
MAPS(MAP)

#define ENTRY(name, To, to_step, From, from_step)                              \
  {#name, name, to_step, from_step},
static const struct map {
  const char *name;
  void (*run)(char *, const char *, long);
  int to_step, from_step;
} maps[] = {MAPS(ENTRY)};

SUPPORT void call(const struct map *map, int distance, int n) {
  static char data[1 << 14];
  char *in = data + sizeof data / 2, *out = in + distance;
  int span = (n - 1) * map->to_step;
  map->run(out, in, n);
  char *written = span < 0 ? out + span : out;
  observe_bytes(written, abs(span) + 8);
  scrambled(written, abs(span) + 8);
}

int main(void) {
  const int counts[] = {1, 2, 3, 5, 9, 18, 33, 47, 64, 135};
  for (const struct map *map = maps; map < maps + COUNT(maps); map++) {
    for (unsigned c = 0; c < COUNT(counts); c++) {
      int n = counts[c];
      int to = (n - 1) * map->to_step, from = (n - 1) * map->from_step;
      for (int distance = -140; distance <= 140; distance++)
        call(map, distance, n);
      for (int distance = -17; distance <= 17; distance++) {
        call(map, from + distance, n);
        call(map, distance - to, n);
        call(map, from - to + distance, n);
      }
    }
    report(map->name);
  }
}
