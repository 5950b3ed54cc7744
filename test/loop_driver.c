// Runs the kernels that generate_loops.c prints, and prints a hash for each.
//
// Every group of arrays gets exactly the bytes that the loop touches, flush
// against an inaccessible page at their start or their end.
#include "test/loop_kernel.h"
#include "test/programs/loops/trial.h"
#include "test/seeded.h"

// An arena is a multiple of any page size. Calls that need an array larger than
// the limit are skipped, for speed.
enum { ARENA = 1 << 20, SIZE_LIMIT = 1 << 17 };

// Calls for each trip count, each with strides and overlaps of its own.
enum { PLACEMENTS = 4 };

static const long sizes[TYPES] = {1, 2, 4, 8, 4, 8};

// In bytes from an origin that the arrays of a group share.
struct extent {
  long begin, end;
  long pointer; // what the kernel is given
};

static long least(long a, long b) { return a < b ? a : b; }
static long most(long a, long b) { return a > b ? a : b; }

static long choose_stride(const struct array *array) {
  static const int strides[] = {1, 1, 1, -1, -1, 0, 2, -2, 3, -5, 17};
  return array->stride_kind == CONSTANT ? array->stride
                                        : strides[below(COUNT(strides))];
}

static struct extent touched(const struct array *array, long stride, long n) {
  long size = sizes[array->type];
  if (array->role == UNUSED || n == 0)
    return (struct extent){0};
  if (array->role == TABLE)
    return (struct extent){.end = n * size};
  long unit = array->stride_kind == RUN_TIME_SCALED ? stride : 1;
  long low = array->lowest * unit, high = array->highest * unit;
  long travel = (n - 1) * stride;
  return (struct extent){.begin = (least(low, high) + least(travel, 0)) * size,
                         .end = (most(low, high) + most(travel, 0) + 1) * size};
}

// An overlap check is most easily wrong about streams that start close
// together, and about those that only just touch.
static struct extent placed_near(struct extent own, long size,
                                 struct extent other) {
  const long anchors[] = {other.pointer, other.pointer, other.end - own.begin,
                          other.begin - own.end, other.end - own.end};
  long reach = below(3) ? 3 : 40;
  long shift = anchors[below(COUNT(anchors))] / size + below(2 * reach + 1);
  shift = (shift - reach) * size;
  return (struct extent){own.begin + shift, own.end + shift, shift};
}

static void fill(const struct array *array, char *memory, long bytes, long n) {
  long count = bytes / sizes[array->type];
  scrambled(memory, bytes);
  // Exponents just below zero, under random signs and fractions.
  if (array->type == F32) {
    for (uint32_t *word = (uint32_t *)memory; count--; word++)
      *word = (*word & 0x80ffffffU) | 0x3e000000U;
  } else if (array->type == F64) {
    for (uint64_t *word = (uint64_t *)memory; count--; word++)
      *word = (*word & 0x801fffffffffffffU) | 0x3fc0000000000000U;
  } else if (array->role == INDICES) {
    // Few distinct subscripts make iterations depend on their neighbours.
    uint64_t range = below(2) ? n : least(n, 3);
    for (uint32_t *word = (uint32_t *)memory; count--; word++)
      *word = n - 1 - (*word * range >> 32);
  }
}

static void call(const struct kernel *kernel, long n, bool at_end) {
  static char *arenas[MAX_ARRAYS];
  struct extent extents[MAX_ARRAYS], hulls[MAX_ARRAYS];
  long strides[MAX_ARRAYS];
  int groups[MAX_ARRAYS];
  for (int a = 0; a < MAX_ARRAYS; a++) {
    const struct array *array = &kernel->arrays[a];
    strides[a] = choose_stride(array);
    hulls[a] = extents[a] = touched(array, strides[a], n);
    if (extents[a].end - extents[a].begin > SIZE_LIMIT)
      return;
    // Apart in half of the calls, so that a run-time check passes too.
    int first = groups[a] = array->group != a && below(2) ? array->group : a;
    if (first == a)
      continue;
    extents[a] = placed_near(extents[a], sizes[array->type], extents[first]);
    // Rounded so that either end of the hull keeps every element aligned.
    long mask = most(sizes[array->type], sizes[kernel->arrays[first].type]) - 1;
    hulls[first].begin = least(hulls[first].begin, extents[a].begin) & ~mask;
    hulls[first].end = (most(hulls[first].end, extents[a].end) + mask) & ~mask;
  }

  char *origins[MAX_ARRAYS];
  void *pointers[MAX_ARRAYS];
  for (int a = 0; a < MAX_ARRAYS; a++) {
    if (!arenas[a])
      arenas[a] = guarded(ARENA, false);
    struct extent hull = hulls[groups[a]], own = extents[a];
    origins[a] = arenas[groups[a]] + (at_end ? ARENA - hull.end : -hull.begin);
    pointers[a] = origins[a] + own.pointer;
    fill(&kernel->arrays[a], origins[a] + own.begin, own.end - own.begin, n);
  }
  observe(kernel->run(pointers, strides, n));
  for (int a = 0; a < MAX_ARRAYS; a++)
    observe_bytes(origins[a] + extents[a].begin,
                  extents[a].end - extents[a].begin);
}

int main(void) {
  for (const struct kernel *const *kernel = kernels; *kernel; kernel++) {
    for (int n = 0; n <= LONGEST; n = next_trip_count(n))
      for (int placement = 0; placement < PLACEMENTS; placement++)
        call(*kernel, n, placement % 2);
    report((*kernel)->name);
  }
  return 0;
}
