#include "cases.h"

#include <array>
#include <vector>

template <class T> static void scale(T *data, int n, const T &factor) {
#pragma omp target teams distribute parallel for map(data[0 : n])
  EACH data[i] *= factor;
}

struct Counter {
  int value;
  void step() {
#pragma omp target map(this[0 : 1])
    value++;
  }
};

static long templates_and_members(int *a, int *b, int n) {
  scale(b, n, 3);
  Counter counter{a[0]};
  counter.step();
  return counter.value;
}

// OFFLOAD: HostOrDevice
static long containers(int *a, int *b, int n) {
  std::array<int, N> squares{};
  std::vector<int> values(a, a + n);
  int *data = values.data();
#pragma omp target teams distribute parallel for map(squares)                  \
    map(to : data[0 : n])
  EACH squares[i] = data[i] * data[i];
  return squares[5];
}

// OFFLOAD: UnreturnedWrite
static long write_through_reference(int *a, int *b, int n) {
  int &first = a[0];
#pragma omp target map(to : first)
  first++;
  return 0;
}

// OFFLOAD: stays
static long captured_pointer(int *a, int *b, int n) {
  auto clear = [=](int i) { a[i] = 0; };
#pragma omp target data map(to : a[0 : n])
#pragma omp target teams distribute
  EACH clear(i);
  return 0;
}

// clang 19 does not attach members by maps of their own.
struct Vectors {
  int n, *in, *out;

  // OFFLOAD: HostOrDevice; 19: StructuredMap
  void add_members() {
#pragma omp target teams distribute parallel for map(to : in[0 : n]) map(out[0 : n])
    EACH out[i] += in[i];
  }

  // OFFLOAD: UnreturnedWrite; 19: StructuredMap
  void spoil_member() {
#pragma omp target teams distribute parallel for map(to : in[0 : n]) map(out[0 : n])
    EACH out[i] += in[i]++;
  }

  // OFFLOAD: StructuredMap
  void swap_members() {
#pragma omp target map(to : in[0 : n]) map(out[0 : n])
    {
      in = out;
      in[0]++;
    }
  }

  // OFFLOAD: HostOrDevice, on the device already; 19: none
  void add_resident() {
#pragma omp target data map(to : in[0 : n])
    {
      in[1] += 100;
#pragma omp target teams distribute parallel for map(to : in[0 : n]) map(out[0 : n])
      EACH out[i] += in[i];
    }
  }
};

static long member_pointers(int *a, int *b, int n) {
  Vectors vectors{n, a, b};
  vectors.add_members();
  vectors.spoil_member();
// That ends a stock build by clang 19.
#if __clang_major__ > 19
  vectors.add_resident();
#endif
  vectors.swap_members();
  return 0;
}

MAIN(CASE(member_pointers), CASE(templates_and_members), CASE(containers),
     CASE(write_through_reference), CASE(captured_pointer))
