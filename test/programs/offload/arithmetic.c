// Every operation that is said to give the same bits on any device, on operands
// of every size. A region that does not move must agree with stock too.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { N = 1 << 16, ROUNDS = 4 };

static uint64_t next(void) {
  static uint64_t state = 1;
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return state;
}

static double ordinary(void) {
  static const double odd[] = {0, -0.0, 0.5, -0.5, 1.5, 2.5, INFINITY, -INFINITY, 0x1.fffffep-2,
                               0x1.fffffffffffffp-2, 0x1p23 + 1, 0x1p52 + 1, 0x1p-149, 0x1p-1074};
  return next() % 4 ? (double)(int32_t)next() / 0x1p21 / 3 : odd[next() % (sizeof odd / sizeof *odd)];
}

#define PRAGMA(text) _Pragma(#text)
#define CHECK(T, label, ...)                                                    \
  {                                                                            \
    static T in[3 * N], out[N];                                                \
    for (int turn = 0; turn < ROUNDS; turn++) {                             \
      for (int i = 0; i < 3 * N; i++) {                                        \
        uint64_t bits = next() >> (i % 4 == 1 ? next() % 64 : 0);              \
        memcpy(in + i, &bits, sizeof(T));                                      \
        if (i % 4 > 1 || in[i] != in[i])                                       \
          in[i] = (T)ordinary();                                               \
      }                                                                        \
      PRAGMA(omp target teams distribute parallel for map(to : in) map(from : out)) \
      for (int i = 0; i < N; i++) {                                            \
        T a = in[i], b = in[N + i], c = in[2 * N + i];                         \
        __VA_ARGS__;                                                           \
        out[i] = a;                                                            \
      }                                                                        \
      uint64_t hash = 0;                                                       \
      for (int i = 0; i < N; i++) {                                            \
        uint64_t bits = 0;                                                     \
        if (out[i] == out[i])                                                  \
          memcpy(&bits, out + i, sizeof(T));                                   \
        hash = (hash ^ hash >> 29 ^ bits) * 0x9e3779b97f4a7c15;                \
      }                                                                        \
      printf("%s,%s %llx\n", #T, label, (unsigned long long)hash);             \
    }                                                                          \
  }

#define ALL(T, f)                                                              \
  CHECK(T, "sum", a = a + b - c)                                               \
  CHECK(T, "product", a *= b)                                                  \
  CHECK(T, "quotient", a /= b)                                                 \
  CHECK(T, "reciprocal", a = 1 / a)                                            \
  CHECK(T, "fused", a = a * b + c)                                             \
  CHECK(T, "unfused", a *= b; a += c)                                          \
  CHECK(T, "halved", a = a / 2 + b)                                            \
  CHECK(T, "choice", a = a < b ? a : b)                                        \
  CHECK(T, "signs", a = copysign##f(b, -a) + fabs##f(c))                       \
  CHECK(T, "floor", a = floor##f(a))                                           \
  CHECK(T, "ceil", a = ceil##f(a))                                             \
  CHECK(T, "trunc", a = trunc##f(a))                                           \
  CHECK(T, "round", a = round##f(a))                                           \
  CHECK(T, "rint", a = rint##f(a))                                             \
  CHECK(T, "fma", a = fma##f(a, b, c))                                         \
  CHECK(T, "sqrt", a = sqrt##f(fabs##f(a)))                                    \
  CHECK(T, "inverse_root", a = 1 / sqrt##f(fabs##f(a)))                        \
  CHECK(T, "fmin", a = fmin##f(a, b))                                          \
  CHECK(T, "fmod", a = fmod##f(a, b))                                          \
  CHECK(T, "exp", a = exp##f(a))                                               \
  CHECK(T, "narrowed", a = (T)(float)((double)a * b))                          \
  CHECK(T, "whole", a = fabs##f(a) < 0x1p62 ? (T)((uint64_t)(int64_t)a * 12345) : 0)

int main(void) { ALL(float, f) ALL(double, ) }
