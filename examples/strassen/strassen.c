// The matrices are first copied so that each is its four quadrants one after
// another, down to the leaves. Every sum is then a flat loop, and every leaf is
// one transfer. B is stored transposed.
//
// No job waits for another, which could leave a device idle behind a slow host
// thread: whoever finishes the last of seven products combines them.
#include "strassen.h"

#include "../hybrid/allocate.h"
#include "../hybrid/queue.h"

#include <float.h>
#include <stdatomic.h>
#include <string.h>

enum { PRODUCTS = 7, ELEMENTS_PER_TASK = 1 << 15 };

struct product {
  struct job job;
  const struct plan *plan;
  const double *a, *b;
  double *c;
  struct split *parent;
};

struct split {
  const struct product *whole;
  struct product parts[PRODUCTS];
  atomic_int unfinished;
  // Four sums of A's quadrants, four of B's, and three products. The other four
  // products go to C's quadrants.
  double scratch[];
};

static size_t divide_up(size_t x, size_t y) { return (x + y - 1) / y; }

struct plan strassen_plan(struct shape whole, size_t leaf_side) {
  struct plan plan = {whole, whole, 0};
  struct shape *leaf = &plan.leaf;
  for (; shortest_side(*leaf) > leaf_side; plan.levels++)
    *leaf = (struct shape){divide_up(leaf->rows, 2), divide_up(leaf->inner, 2),
                           divide_up(leaf->columns, 2)};
  leaf->rows = divide_up(leaf->rows, PANEL) * PANEL;
  leaf->columns = divide_up(leaf->columns, PANEL) * PANEL;
  return plan;
}

// Each level of Winograd's variant can magnify the leaves' error 18 times.
double strassen_error_bound(const struct plan *plan) {
  double inner = (double)plan->leaf.inner;
  double bound = inner * (inner + 6) * DBL_EPSILON;
  for (int level = 0; level < plan->levels; level++)
    bound *= 18;
  return bound;
}

struct sizes {
  size_t a, b, c;
};

static struct sizes sizes_at(const struct plan *plan, int depth) {
  size_t leaves = (size_t)1 << 2 * (plan->levels - depth);
  struct shape leaf = plan->leaf;
  return (struct sizes){leaves * leaf.rows * leaf.inner,
                        leaves * leaf.columns * leaf.inner,
                        leaves * leaf.rows * leaf.columns};
}

static size_t tasks_for(size_t size) {
  return divide_up(size, ELEMENTS_PER_TASK);
}

static void add_left(const double *a, double *s, size_t size) {
#pragma omp taskloop simd num_tasks(tasks_for(size))
  for (size_t i = 0; i < size; i++) {
    double s1 = a[2 * size + i] + a[3 * size + i], s2 = s1 - a[i];
    s[i] = s1;
    s[size + i] = s2;
    s[2 * size + i] = a[i] - a[2 * size + i];
    s[3 * size + i] = a[size + i] - s2;
  }
}

static void add_right(const double *b, double *t, size_t size) {
#pragma omp taskloop simd num_tasks(tasks_for(size))
  for (size_t i = 0; i < size; i++) {
    double b21 = b[size + i], b12 = b[2 * size + i], b22 = b[3 * size + i];
    double t1 = b12 - b[i], t2 = b22 - t1;
    t[i] = t1;
    t[size + i] = t2;
    t[2 * size + i] = b22 - b12;
    t[3 * size + i] = t2 - b21;
  }
}

// Products 1 to 3 are in p, and 4 to 7 in c.
static void combine(const double *p, double *c, size_t size) {
#pragma omp taskloop simd num_tasks(tasks_for(size))
  for (size_t i = 0; i < size; i++) {
    double p4 = c[i], p5 = c[size + i];
    double u2 = p[i] + c[2 * size + i], u3 = u2 + c[3 * size + i];
    c[i] = p[i] + p[size + i];
    c[size + i] = u2 + p5 + p[2 * size + i];
    c[2 * size + i] = u3 - p4;
    c[3 * size + i] = u3 + p5;
  }
}

static void finish(struct split *split) {
  while (split && atomic_fetch_sub(&split->unfinished, 1) == 1) {
    const struct product *whole = split->whole;
    combine(split->parts[0].c, whole->c,
            sizes_at(whole->plan, whole->job.depth + 1).c);
    free(split);
    split = whole->parent;
  }
}

static void divide(const struct product *whole) {
  struct job job = {.run = whole->job.run, .depth = whole->job.depth + 1};
  struct sizes size = sizes_at(whole->plan, job.depth);
  size_t scratch = 4 * size.a + 4 * size.b + 3 * size.c;
  struct split *split = allocate(1, sizeof *split + scratch * sizeof(double));
  const double *a = whole->a, *b = whole->b;
  double *s = split->scratch, *t = s + 4 * size.a, *p = t + 4 * size.b;
  add_left(a, s, size.a);
  add_right(b, t, size.b);

  const double *factors[PRODUCTS][2] = {
      {a, b},                           // A11 B11
      {a + size.a, b + size.b},         // A12 B21
      {s + 3 * size.a, b + 3 * size.b}, // S4 B22
      {a + 3 * size.a, t + 3 * size.b}, // A22 T4
      {s, t},                           // S1 T1
      {s + size.a, t + size.b},         // S2 T2
      {s + 2 * size.a, t + 2 * size.b}, // S3 T3
  };
  split->whole = whole;
  atomic_init(&split->unfinished, PRODUCTS);
  for (size_t i = 0; i < PRODUCTS; i++) {
    double *c = i < 3 ? p + i * size.c : whole->c + (i - 3) * size.c;
    split->parts[i] = (struct product){
        job, whole->plan, factors[i][0], factors[i][1], c, split};
  }
  for (size_t i = 0; i < PRODUCTS; i++)
    queue_push(&split->parts[i].job);
}

static void multiply(struct job *job) {
  const struct product *product = (struct product *)job;
  if (job->depth < product->plan->levels) {
    divide(product);
    return;
  }
  multiply_leaf(product->plan->leaf, product->a, product->b, product->c);
  finish(product->parent);
}

// Where an element lies is the sum of a part for its row and one for its
// column, which a layout holds in two tables.
struct layout {
  size_t *rows, *columns;
};

// Moves bit i to bit 2i.
static size_t spread(size_t bits) {
  return bits ? spread(bits >> 1) << 2 | (bits & 1) : 0;
}

static struct layout lay_out(size_t rows, size_t columns, size_t height,
                             size_t width) {
  size_t *table = allocate(rows + columns, sizeof *table);
  for (size_t i = 0; i < rows; i++)
    table[i] = 2 * spread(i / height) * height * width +
               leaf_index(i % height, 0, width);
  for (size_t j = 0; j < columns; j++)
    table[rows + j] =
        spread(j / width) * height * width + leaf_index(0, j % width, width);
  return (struct layout){table, table + rows};
}

static double *pack(const double *matrix, size_t rows, size_t columns,
                    struct layout layout, size_t size) {
  double *packed = allocate(size, sizeof *packed);
  memset(packed, 0, size * sizeof *packed);
  for (size_t i = 0; i < rows; i++)
    for (size_t j = 0; j < columns; j++)
      packed[layout.rows[i] + layout.columns[j]] = matrix[i * columns + j];
  return packed;
}

void strassen_multiply(const struct plan *plan, const double *a,
                       const double *b, double *c) {
  struct shape whole = plan->whole, leaf = plan->leaf;
  struct sizes size = sizes_at(plan, 0);
  struct layout of_a = lay_out(whole.rows, whole.inner, leaf.rows, leaf.inner);
  struct layout of_b =
      lay_out(whole.columns, whole.inner, leaf.columns, leaf.inner);
  struct layout of_c =
      lay_out(whole.rows, whole.columns, leaf.rows, leaf.columns);
  double *left = pack(a, whole.rows, whole.inner, of_a, size.a);
  double *right = pack(b, whole.inner, whole.columns,
                       (struct layout){of_b.columns, of_b.rows}, size.b);
  double *result = allocate(size.c, sizeof *result);

  struct product all = {{.run = multiply}, plan, left, right, result, NULL};
  queue_run(&all.job);

  for (size_t i = 0; i < whole.rows; i++)
    for (size_t j = 0; j < whole.columns; j++)
      c[i * whole.columns + j] = result[of_c.rows[i] + of_c.columns[j]];
  free(result);
  free(right);
  free(left);
  free(of_c.rows);
  free(of_b.rows);
  free(of_a.rows);
}
