// A mix of numerical, signal, integer and strided loops. core.c states what a
// kernel may assume.
#include <stdint.h>

// Numerical loops, most in the style of the Livermore set.

void equation_of_state(long n, double *restrict out, const double *restrict u,
                       const double *restrict y, const int *restrict index) {
  double q = y[4000], r = y[4001], t = y[4002];
  for (long k = 0; k < n; k++)
    out[k] = u[k] + r * (y[k + 2000] + r * y[k]) +
             t * (u[k + 3] + r * (u[k + 2] + r * u[k + 1]) +
                  t * (u[k + 6] + q * (u[k + 5] + q * u[k + 4])));
}

void first_difference(long n, double *out, const double *y, const void *unused,
                      const int *index) {
  for (int k = 0; k < n; k++)
    out[k] = y[k + 1] - y[k];
}

void running_sum(long n, double *out, const double *y, const void *unused,
                 const int *index) {
  for (long k = 1; k < n; k++)
    out[k] = out[k - 1] + y[k];
}

void first_minimum(long n, int *restrict out, const double *restrict x,
                   const double *restrict y, const int *restrict index) {
  int where = 0;
  double least = 1;
  for (int k = 0; k < n; k++) {
    double gap = x[k] - y[2 * k];
    if (gap < least) {
      least = gap;
      where = k;
    }
  }
  *out = where;
}

void thomas_forward(long n, double *restrict out, const double *restrict lower,
                    const double *restrict upper, const int *restrict index) {
  for (long i = 1; i < n; i++)
    out[i] = upper[i] / (2 - lower[i] * out[i - 1]);
}

void particle_push(long n, double *restrict out, const double *restrict field,
                   const double *restrict offset, const int *restrict cell) {
  double *position = out, *velocity = out + 2048;
  for (int p = 0; p < n; p++) {
    double left = field[cell[p]], right = field[cell[p] + 1];
    velocity[p] += 0.01 * (left + offset[p] * (right - left));
    position[p] += 0.01 * velocity[p];
  }
}

void pair_force(long n, double *restrict out, const double *restrict x,
                const double *restrict y, const int *restrict index) {
  double fx = 0, fy = 0;
  for (long j = 1; j <= n; j++) {
    double dx = x[j] - x[0], dy = y[j] - y[0];
    double scale = 1 / (dx * dx + dy * dy + 0.01);
    fx += dx * scale;
    fy += dy * scale;
  }
  out[0] = fx;
  out[1] = fy;
}

void jacobi_rows(long n, float *out, const float *grid, const float *source,
                 const int *index) {
  int width = (int)n + 2;
  for (int row = 1; row <= 3; row++)
    for (int column = 1; column < width - 1; column++) {
      int at = row * width + column;
      out[at] = 0.25f * (grid[at - 1] + grid[at + 1] + grid[at - width] +
                         grid[at + width] - source[at]);
    }
}

void upwind(long n, double *restrict out, const double *restrict u,
            const double *restrict speed, const int *restrict index) {
  for (long i = 1; i <= n; i++) {
    double c = speed[i] - 1e-5;
    out[i] = u[i] - c * (c > 0 ? u[i] - u[i - 1] : u[i + 1] - u[i]);
  }
}

// Signal processing.

void fir8(long n, float *restrict out, const float *restrict in,
          const float *restrict taps, const int *restrict index) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int t = 0; t < 8; t++)
      sum += taps[t] * in[i + t];
    out[i] = sum;
  }
}

void one_pole(long n, float *out, const float *in, const float *k,
              const int *index) {
  float state = 0, rate = *k;
  for (int i = 0; i < n; i++) {
    state += rate * (in[i] - state);
    out[i] = state;
  }
}

void complex_multiply(long n, float *restrict out, const float *restrict a,
                      const float *restrict b, const int *restrict index) {
  for (long i = 0; i < n; i++) {
    out[2 * i] = a[2 * i] * b[2 * i] - a[2 * i + 1] * b[2 * i + 1];
    out[2 * i + 1] = a[2 * i] * b[2 * i + 1] + a[2 * i + 1] * b[2 * i];
  }
}

void q15_dot(long n, int64_t *restrict out, const int16_t *restrict a,
             const int16_t *restrict b, const int *restrict index) {
  int64_t sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  *out = sum >> 15;
}

void q15_gain(long n, int16_t *out, const int16_t *in, const int16_t *gain,
              const int *index) {
  int32_t g = gain[1];
  for (int i = 0; i < n; i++) {
    int32_t v = in[i] * g >> 13;
    out[i] = (int16_t)(v > 32767 ? 32767 : v < -32768 ? -32768 : v);
  }
}

void crossfade(long n, float *out, const float *from, const float *to,
               const int *index) {
  float mix = 0;
  for (long i = 0; i < n; i++) {
    out[i] = (1 - mix) * from[i] + mix * to[i];
    mix += 0.0005f;
  }
}

void pcm_to_float(long n, float *restrict out, const int16_t *restrict in,
                  const void *restrict unused, const int *restrict index) {
  for (long i = 0; i < n; i++)
    out[i] = (float)in[i] * (1.0f / 32768);
}

void wavetable(long n, float *restrict out, const float *restrict table,
               const uint32_t *restrict step, const int *restrict index) {
  uint32_t phase = 0;
  for (int i = 0; i < n; i++) {
    uint32_t at = phase >> 22;
    float fraction = (float)(phase & 0x3fffff) * 0x1p-22f;
    out[i] = table[at] + fraction * (table[at + 1] - table[at]);
    phase += *step;
  }
}

void goertzel(long n, double *restrict out, const double *restrict in,
              const double *restrict k, const int *restrict index) {
  double coefficient = 1.5 + *k, s1 = 0, s2 = 0;
  for (long i = 0; i < n; i++) {
    double s = in[i] + coefficient * s1 - s2;
    s2 = s1;
    s1 = s;
  }
  *out = s1 * s1 + s2 * s2 - coefficient * s1 * s2;
}

// Integers.

void adler(long n, uint32_t *out, const uint8_t *bytes, const void *unused,
           const int *index) {
  uint32_t a = 1, b = 0;
  for (long i = 0; i < n; i++) {
    a += bytes[i];
    b += a;
  }
  *out = b % 65521 << 16 | a % 65521;
}

void crc32_table(long n, uint32_t *out, const uint8_t *bytes,
                 const uint32_t *table, const int *index) {
  uint32_t crc = 0xffffffff;
  while (n--)
    crc = table[(crc ^ *bytes++) & 0xff] ^ crc >> 8;
  *out = ~crc;
}

void hash_keys(long n, uint64_t *restrict out, const uint64_t *restrict keys,
               const void *restrict unused, const int *restrict index) {
  for (long i = 0; i < n; i++) {
    uint64_t h = keys[i];
    h = (h ^ h >> 30) * 0xbf58476d1ce4e5b9;
    h = (h ^ h >> 27) * 0x94d049bb133111eb;
    out[i] = h ^ h >> 31;
  }
}

void prefix_sum(long n, int *restrict out, const void *restrict x,
                const void *restrict y, const int *restrict count) {
  int total = 0;
  for (int i = 0; i < n; i++) {
    out[i] = total;
    total += count[i];
  }
}

void min_max(long n, int *out, const int *x, const void *unused,
             const int *index) {
  int least = x[0], most = x[0];
  for (long i = 1; i < n; i++) {
    least = x[i] < least ? x[i] : least;
    most = x[i] > most ? x[i] : most;
  }
  out[0] = least;
  out[1] = most;
}

void alpha_blend(long n, uint8_t *restrict out, const uint8_t *restrict top,
                 const uint8_t *restrict alpha, const int *restrict index) {
  for (int i = 0; i < n; i++)
    out[i] =
        (uint8_t)((top[i] * alpha[i] + out[i] * (255 - alpha[i]) + 127) / 255);
}

void gamma_lookup(long n, uint8_t *out, const uint8_t *in, const uint8_t *curve,
                  const int *index) {
  for (int i = 0; i < n; i++)
    out[i] = curve[in[i]];
}

void keep_small(long n, int *restrict out, const int *restrict value,
                const void *restrict unused, const int *restrict key) {
  int kept = 0;
  for (int i = 0; i < n; i++)
    if (key[i] < 400)
      out[kept++] = value[i];
}

void quantise(long n, int *restrict out, const int *restrict value,
              const void *restrict unused, const int *restrict step) {
  for (long i = 0; i < n; i++)
    out[i] = (value[i] + step[i] / 2) / (step[i] + 1);
}

// Strides. One that comes from the indices is unknown to the compiler.

void strided_axpy(long n, double *out, const double *x, const double *scale,
                  const int *index) {
  long out_step = 2 + index[1] % 3, x_step = 2 + index[2] % 3;
  double a = *scale;
  for (long i = 0; i < n; i++)
    out[i * out_step] += a * x[i * x_step];
}

void column_dot(long n, float *restrict out, const float *restrict matrix,
                const float *restrict x, const int *restrict index) {
  int width = 5 + index[1] % 4;
  float sum = 0;
  for (int row = 0; row < n; row++)
    sum += matrix[row * width + 2] * x[row];
  *out = sum;
}

void back_substitute(long n, double *restrict out, const double *restrict upper,
                     const double *restrict right, const int *restrict index) {
  for (long i = n - 1; i >= 0; i--)
    out[i] = right[i] - upper[i] * out[i + 1];
}

void reverse_window(long n, float *restrict out, const float *restrict in,
                    const float *restrict window, const int *restrict index) {
  for (int i = 0; i < n; i++)
    out[i] = in[n - 1 - i] * window[i];
}

void rgb_to_grey(long n, uint8_t *restrict out, const uint8_t *restrict rgb,
                 const void *restrict unused, const int *restrict index) {
  for (long i = 0; i < n; i++, rgb += 3)
    out[i] = (uint8_t)((77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2]) >> 8);
}

void pan_stereo(long n, float *out, const float *mono, const float *gain,
                const int *index) {
  for (int i = 0; i < n; i++) {
    out[2 * i] += gain[0] * mono[i];
    out[2 * i + 1] += gain[2] * mono[i];
  }
}

void restrict_grid(long n, double *restrict out, const double *restrict fine,
                   const void *restrict unused, const int *restrict index) {
  for (long i = 0; i < n; i++)
    out[i] =
        0.25 * fine[2 * i] + 0.5 * fine[2 * i + 1] + 0.25 * fine[2 * i + 2];
}

void transform_points(long n, float *restrict out, const float *restrict p,
                      const float *restrict m, const int *restrict index) {
  for (int i = 0; i < n; i++)
    for (int row = 0; row < 3; row++)
      out[3 * i + row] = m[4 * row] * p[3 * i] + m[4 * row + 1] * p[3 * i + 1] +
                         m[4 * row + 2] * p[3 * i + 2] + m[4 * row + 3];
}

void scatter_add(long n, double *restrict out, const double *restrict value,
                 const double *restrict scale, const int *restrict row) {
  for (long i = 0; i < n; i++)
    out[row[i]] += *scale * value[i];
}
