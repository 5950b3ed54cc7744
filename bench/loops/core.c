// The classic loop shapes. Every external function is a kernel that takes a
// trip count, an output array, two input arrays and an array of indices.
// Arrays hold 8,192 eight-byte words, indices are under 1,000, and the trip
// count is at most 2,000. A kernel calls nothing and writes only its output.

void hydro(long n, double *restrict out, const double *restrict y,
           const double *restrict z, const int *restrict index) {
  double q = y[0], r = y[1], t = y[2];
  for (long i = 0; i < n; i++)
    out[i] = q + y[i] * (r * z[i + 10] + t * z[i + 11]);
}

void dot(long n, double *restrict out, const double *restrict x,
         const double *restrict y, const int *restrict index) {
  double sum = 0;
  for (long i = 0; i < n; i++)
    sum += x[i] * y[i];
  *out = sum;
}

void tridiagonal(long n, double *restrict out, const double *restrict b,
                 const double *restrict c, const int *restrict index) {
  for (long i = 1; i < n; i++)
    out[i] = b[i] * (c[i] - out[i - 1]);
}

void recurrence2(long n, double *restrict out, const double *restrict b,
                 const double *restrict c, const int *restrict index) {
  for (long i = 2; i < n; i++)
    out[i] = (out[i - 1] * 0.5 + out[i - 2]) * b[i] + c[i];
}

void recurrence3(long n, double *restrict out, const double *restrict b,
                 const double *restrict c, const int *restrict index) {
  for (long i = 3; i < n; i++)
    out[i] = out[i - 3] * b[i] + c[i];
}

void stencil(long n, double *restrict out, const double *restrict x,
             const double *restrict weight, const int *restrict index) {
  double a = weight[0], b = weight[1], c = weight[2];
  for (long i = 0; i < n; i++)
    out[i] = a * (x[i] + x[i + 4]) + b * (x[i + 1] + x[i + 3]) + c * x[i + 2];
}

void biquad(long n, float *restrict out, const float *restrict in,
            const float *restrict k, const int *restrict index) {
  float b0 = k[0], b1 = k[1], b2 = k[2], a1 = k[3], a2 = -k[4];
  float x1 = 0, x2 = 0, y1 = 0, y2 = 0;
  for (long i = 0; i < n; i++) {
    float x = in[i], y = b0 * x + b1 * x1 + b2 * x2 + a2 * y2 + a1 * y1;
    x2 = x1, x1 = x, y2 = y1, y1 = y;
    out[i] = y;
  }
}

void axpy(long n, double *restrict out, const double *restrict x,
          const double *restrict scale, const int *restrict index) {
  double a = *scale;
  for (long i = 0; i < n; i++)
    out[i] += a * x[i];
}

void axpy_may_alias(long n, double *out, const double *x, const double *scale,
                    const int *index) {
  double a = *scale;
  for (long i = 0; i < n; i++)
    out[i] += a * x[i];
}

void gather(long n, double *restrict out, const double *restrict x,
            const double *restrict k, const int *restrict index) {
  double a = k[0], b = k[1], c = k[2];
  for (long i = 0; i < n; i++) {
    double v = x[index[i]];
    out[i] = (a * v + b) * v + c;
  }
}

void sparse_row(long n, double *restrict out, const double *restrict value,
                const double *restrict x, const int *restrict column) {
  double sum = 0;
  for (long i = 0; i < n; i++)
    sum += value[i] * x[column[i]];
  *out = sum;
}

void horner(long n, double *restrict out, const double *restrict x,
            const double *restrict c, const int *restrict index) {
  for (long i = 0; i < n; i++) {
    double v = x[i];
    out[i] =
        ((((c[5] * v + c[4]) * v + c[3]) * v + c[2]) * v + c[1]) * v + c[0];
  }
}

void histogram(long n, unsigned *restrict out, const void *restrict x,
               const void *restrict y, const int *restrict key) {
  for (long i = 0; i < n; i++)
    out[key[i]]++;
}
