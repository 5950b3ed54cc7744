// Relies on sums that the vectoriser keeps in order staying in order, and on a
// multiplication being fused with an addition exactly where stock fuses it.
#include "trial.h"

KERNEL float dot(const float *a, const float *b, int n) {
  float sum = 0.1f;
  // LOOP: transformed
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

KERNEL float unfused(const float *a, const float *b, int n) {
  float sum = -0.0f;
  for (int i = 0; i < n; i++) {
    float product = a[i] * b[i];
    sum += product;
  }
  return sum;
}

KERNEL float two_sums(const float *a, const float *b, int n) {
  double wide = 0;
  float narrow = 0;
  for (int i = n - 1; i >= 0; i--) {
    wide += a[i] / 3.0;
    narrow -= b[i];
  }
  return (float)(wide - (float)wide) * 1e7f + narrow;
}

KERNEL float compensated(const float *a, const float *b, int n) {
  float sum = 0, lost = 0;
  for (int i = 0; i < n; i++) {
    float term = a[i] * b[i] - lost, next = sum + term;
    lost = next - sum - term;
    sum = next;
  }
  return lost;
}

int main(void) {
  float (*const kernels[])(const float *, const float *,
                           int) = {dot, unfused, two_sums, compensated};
  float *a = guarded(LONGEST * 4, 1), *b = guarded(LONGEST * 4, 1);
  for (int i = 0; i < LONGEST; i++) {
    a[i] = (i % 3 ? 1e3f : -2e3f) / (i % 17 + 3);
    b[i] = 1.0f / (i % 13 + 1) - 0.3f;
  }
  for (unsigned k = 0; k < COUNT(kernels); k++) {
    EACH_TRIP_COUNT(n) {
      float sum = kernels[k](a + LONGEST - n, b + LONGEST - n, n);
      observe_bytes(&sum, sizeof sum);
    }
    report_kernel(k);
  }
}
