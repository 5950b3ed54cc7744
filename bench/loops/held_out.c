// Loops that no heuristic is tuned on, to show whether gains carry over. Judge
// a change by this set's mean only. core.c states what a kernel may assume.
#include <stdint.h>

// Numerical loops, most in the style of the Livermore set.

void cholesky_sweep(long n, double *restrict out, const double *restrict x,
                    const double *restrict v, const int *restrict index) {
  for (long i = 0, k = 1; i < n; i++, k += 2)
    out[i] = x[k] - v[k] * x[k - 1] - v[k + 1] * x[k + 1];
}

void predictor(long n, double *restrict out, const double *restrict past,
               const double *restrict w, const int *restrict index) {
  for (int i = 0; i < n; i++)
    out[i] += w[0] * past[i] + w[1] * past[i + 2000] + w[2] * past[i + 4000] +
              w[3] * past[i + 6000];
}

void relax_in_place(long n, double *out, const double *source,
                    const double *weight, const int *index) {
  for (long i = 1; i <= n; i++) {
    double target = weight[i] * (out[i - 1] + out[i + 1]) + source[i];
    out[i] += 0.175 * (target - out[i]);
  }
}

void mean_and_square(long n, double *restrict out, const double *restrict x,
                     const double *restrict weight, const int *restrict index) {
  double sum = 0, squares = 0;
  for (int i = 0; i < n; i++) {
    sum += weight[i] * x[i];
    squares += weight[i] * x[i] * x[i];
  }
  out[0] = sum;
  out[1] = squares;
}

void rational_fit(long n, double *out, const double *x, const double *c,
                  const int *index) {
  double p0 = c[0], p1 = c[1], p2 = c[2], q1 = c[3], q2 = c[4];
  for (long i = 0; i < n; i++)
    out[i] = ((p2 * x[i] + p1) * x[i] + p0) / ((q2 * x[i] + q1) * x[i] + 1);
}

void wave_step(long n, float *restrict out, const float *restrict u,
               const float *restrict speed, const int *restrict index) {
  for (long i = 1; i <= n; i++)
    out[i] = 2 * u[i] - out[i] + speed[i] * (u[i - 1] - 2 * u[i] + u[i + 1]);
}

void matrix_update(long n, double *out, const double *rows, const double *x,
                   const int *index) {
  for (int k = 0; k < 4; k++)
    for (int j = 0; j < n; j++)
      out[j] -= x[k] * rows[k * n + j];
}

void largest_residual(long n, double *restrict out, const double *restrict x,
                      const double *restrict y, const int *restrict index) {
  double largest = 0;
  for (long i = 0; i < n; i++) {
    double residual = __builtin_fabs(y[i] - 0.5 * (x[i] + x[i + 1]));
    largest = residual > largest ? residual : largest;
  }
  *out = largest;
}

// Signal processing.

void symmetric_fir(long n, int16_t *restrict out, const int16_t *restrict in,
                   const int16_t *restrict taps, const int *restrict index) {
  int32_t a = taps[0] / 8, b = taps[1] / 8, c = taps[3] / 8;
  for (int i = 0; i < n; i++)
    out[i] = (int16_t)((a * (in[i] + in[i + 4]) + b * (in[i + 1] + in[i + 3]) +
                        c * in[i + 2]) >>
                       15);
}

void dc_blocker(long n, float *out, const float *in, const void *unused,
                const int *index) {
  float last_in = 0, last_out = 0;
  for (long i = 0; i < n; i++) {
    last_out = in[i] - last_in + 0.995f * last_out;
    last_in = in[i];
    out[i] = last_out;
  }
}

void complex_correlate(long n, float *restrict out, const float *restrict a,
                       const float *restrict b, const int *restrict index) {
  float real = 0, imaginary = 0;
  for (int i = 0; i < 2 * n; i += 2) {
    real += a[i] * b[i] + a[i + 1] * b[i + 1];
    imaginary += a[i + 1] * b[i + 2] - a[i] * b[i + 1];
  }
  out[0] = real;
  out[1] = imaginary;
}

void butterflies(long n, double *restrict out, const double *restrict x,
                 const double *restrict twiddle, const int *restrict index) {
  const double *y = x + 4000;
  for (long i = 0; i < 2 * n; i += 2) {
    double real = y[i] * twiddle[i] - y[i + 1] * twiddle[i + 1];
    double imaginary = y[i] * twiddle[i + 1] + y[i + 1] * twiddle[i];
    out[i] = x[i] + real;
    out[i + 1] = x[i + 1] + imaginary;
    out[i + 4000] = x[i] - real;
    out[i + 4001] = x[i + 1] - imaginary;
  }
}

void float_to_pcm(long n, int16_t *out, const float *in, const float *dither,
                  const int *index) {
  for (int i = 0; i < n; i++) {
    float v = in[i] * 70000 + dither[i];
    out[i] = (int16_t)(v > 32767 ? 32767 : v < -32768 ? -32768 : v);
  }
}

void comb_filter(long n, float *restrict out, const float *restrict in,
                 const float *restrict k, const int *restrict index) {
  for (int i = 0; i < n; i++)
    out[i + 5] = in[i] + *k * out[i];
}

void envelope(long n, float *restrict out, const float *restrict in,
              const float *restrict k, const int *restrict index) {
  float level = 0, attack = k[0], release = k[2] / 64;
  for (long i = 0; i < n; i++) {
    float power = in[i] * in[i];
    level += (power > level ? attack : release) * (power - level);
    out[i] = level;
  }
}

void q31_mix(long n, int32_t *out, const int32_t *a, const int32_t *b,
             const int *index) {
  int64_t gain_a = a[4000], gain_b = b[4000];
  for (long i = 0; i < n; i++)
    out[i] = (int32_t)((a[i] * gain_a + b[i] * gain_b) >> 31);
}

// Integers.

void internet_checksum(long n, uint32_t *out, const uint16_t *words,
                       const void *unused, const int *index) {
  uint32_t sum = 0;
  for (const uint16_t *end = words + n; words < end; words++)
    sum += *words;
  *out = (sum & 0xffff) + (sum >> 16);
}

void murmur_blocks(long n, uint32_t *restrict out,
                   const uint32_t *restrict block, const void *restrict unused,
                   const int *restrict index) {
  uint32_t h = 0;
  for (int i = 0; i < n; i++) {
    uint32_t k = block[i] * 0xcc9e2d51;
    h ^= (k << 15 | k >> 17) * 0x1b873593;
    h = (h << 13 | h >> 19) * 5 + 0xe6546b64;
  }
  *out = h;
}

void crc16_table(long n, uint16_t *out, const uint8_t *bytes,
                 const uint16_t *table, const int *index) {
  uint16_t crc = 0xffff;
  for (int i = 0; i < n; i++)
    crc = (uint16_t)(crc << 8 ^ table[crc >> 8 ^ bytes[i]]);
  *out = crc;
}

void absolute_differences(long n, int *restrict out, const uint8_t *restrict a,
                          const uint8_t *restrict b,
                          const int *restrict index) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] > b[i] ? a[i] - b[i] : b[i] - a[i];
  *out = sum;
}

void integral_row(long n, uint32_t *out, const uint8_t *pixels,
                  const uint32_t *above, const int *index) {
  uint32_t row = 0;
  for (long i = 0; i < n; i++) {
    row += pixels[i];
    out[i] = above[i] + row;
  }
}

void edit_distance_row(long n, int *restrict out, const uint8_t *restrict text,
                       const uint8_t *restrict letter,
                       const int *restrict above) {
  out[0] = above[0] + 1;
  for (int j = 1; j <= n; j++) {
    int change = above[j - 1] + (text[j] != *letter);
    int gap = 1 + (above[j] < out[j - 1] ? above[j] : out[j - 1]);
    out[j] = change < gap ? change : gap;
  }
}

void multiply_limbs(long n, uint32_t *out, const uint32_t *limb,
                    const uint32_t *factor, const int *index) {
  uint64_t carry = 0, by = *factor;
  for (long i = 0; i < n; i++) {
    carry += limb[i] * by + out[i];
    out[i] = (uint32_t)carry;
    carry >>= 32;
  }
}

void depth_test(long n, uint32_t *restrict out,
                const uint32_t *restrict texture, const void *restrict unused,
                const int *restrict depth) {
  for (int i = 0; i < n; i++)
    if (depth[i] < depth[i + 2000])
      out[i] = texture[depth[i]] >> 1 & 0x7f7f7f7f;
}

// Strides. One that comes from the indices is unknown to the compiler.

void scale_column(long n, float *restrict out, const float *restrict matrix,
                  const float *restrict scale, const int *restrict index) {
  int width = 5 + index[2] % 4;
  for (int row = 0; row < n; row++)
    out[row * width + 1] = matrix[row * width + 1] * scale[row] + 1;
}

void rotate_columns(long n, double *out, const double *angle,
                    const void *unused, const int *index) {
  long width = 2 + index[1] % 3;
  double s = angle[0], c = 1 - s * s / 2;
  for (long i = 0; i < n; i++, out += width) {
    double x = out[0], y = out[1];
    out[0] = c * x + s * y;
    out[1] = c * y - s * x;
  }
}

void shift_polynomial(long n, double *restrict out, const double *restrict root,
                      const double *restrict extra, const int *restrict index) {
  for (int i = (int)n; i > 0; i--)
    out[i] = out[i - 1] - *root * out[i] + extra[i];
}

void unpack_luma(long n, uint8_t *restrict out, const uint8_t *restrict yuyv,
                 const void *restrict unused, const int *restrict index) {
  for (long i = 0; i < n; i++)
    out[i] = (uint8_t)((yuyv[4 * i] + yuyv[4 * i + 2] + 1) >> 1);
}

void squared_lengths(long n, float *out, const float *xyz, const float *mass,
                     const int *index) {
  for (int i = 0; i < n; i++, xyz += 3)
    out[i] = mass[i] * (xyz[0] * xyz[0] + xyz[1] * xyz[1] + xyz[2] * xyz[2]);
}

void edge_flux(long n, double *restrict out, const double *restrict node,
               const double *restrict length, const int *restrict ends) {
  for (long e = 0; e < n; e++)
    out[e] = (node[ends[2 * e]] - node[ends[2 * e + 1]]) * length[e];
}
