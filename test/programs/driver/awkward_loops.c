// Loops that only have to compile: they need a library call, a vector register
// copy or SME on some target.
void divide(double *a, long double *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] /= 3;
  for (int i = 0; i < n; i++)
    b[i] /= 3;
}

void multiply_add(float *restrict a, const float *b, const float *c) {
  for (int i = 0; i < 4096; i++)
    a[i] = a[i] * b[i] + c[i];
}

void smooth(int *a, const int *b, int n) {
  for (int i = 3; i < n; i++)
    a[i] = a[i - 3] * b[i] + 1;
}

#ifdef __ARM_FEATURE_SME
#include <arm_sme.h>

void square(float *restrict a, const float *b, long n) __arm_streaming {
  for (long i = 0; i < n; i++) {
    svfloat32_t v = svld1(svptrue_b32(), b + 64 * i);
    svst1(svptrue_b32(), a + 64 * i, svmul_x(svptrue_b32(), v, v));
  }
}
#endif
