// usage: generate-loops SEED
//
// Prints kernels of one loop each, to be linked with loop_driver.c. They have
// no undefined behaviour: integers are unsigned, no divisor is zero, and every
// floating-point operation maps values between -1 and 1 into that range.
//
// Each operation gets a statement and a variable of its own, which fixes the
// order of the accesses and keeps selects free of branches.
#include "test/loop_kernel.h"
#include "test/seeded.h"

#include <stdio.h>
#include <stdlib.h>

enum { KERNELS = 24, MAX_STREAMS = 4, MAX_DISTANCE = 9, MAX_CARRIED = 3 };
enum { INDEX_ARRAY = MAX_STREAMS, INNER_INDEX_ARRAY, TABLE_ARRAY };

static const char prelude[] =
    "#include \"test/loop_kernel.h\"\n"
    "typedef uint8_t u8; typedef uint16_t u16;\n"
    "typedef uint32_t u32; typedef uint64_t u64;\n"
    "typedef float f32; typedef double f64;\n"
    "#define ALIASING __attribute__((may_alias))\n"
    "typedef u8 ALIASING any_u8; typedef u16 ALIASING any_u16;\n"
    "typedef u32 ALIASING any_u32; typedef u64 ALIASING any_u64;\n"
    "#define BITS(x) ((union { __typeof(x) value[2]; u64 bits; }){{x, "
    "x}}.bits)";

static const char *const type_names[TYPES] = {"u8",  "u16", "u32",
                                              "u64", "f32", "f64"};

// The variable v<number>.
struct value {
  unsigned number;
  enum type type;
};

// A chain of variables c<index>_<age>, or for a distance of 0 a reduction.
struct carried {
  enum type type;
  unsigned distance;
};

struct loop {
  struct array arrays[MAX_ARRAYS];
  struct carried carried[MAX_CARRIED];
  unsigned streams, carried_count, values;
  struct value remembered; // for a second use; number 0 is none
  enum type usual_type;
  bool mixed;    // whether other types occur
  bool indirect; // whether there is a table
  bool punned;   // whether integers of different widths may overlap
  bool divides;
  bool unsigned_counter;
};

static bool is_float(enum type type) { return type >= F32; }

static enum type choose_type(const struct loop *loop) {
  return loop->mixed && below(2) ? below(TYPES) : loop->usual_type;
}

// Starts a definition, which the caller ends.
static struct value define(struct loop *loop, enum type type) {
  printf("%s v%u = ", type_names[type], ++loop->values);
  return (struct value){loop->values, type};
}

// Defines a value by a pattern in which A, B and C stand for the operands.
static struct value put_pattern(struct loop *loop, enum type type,
                                const char *pattern,
                                const struct value *operands) {
  struct value result = define(loop, type);
  for (; *pattern; pattern++)
    if (*pattern >= 'A' && *pattern <= 'C')
      printf("v%u", operands[*pattern - 'A'].number);
    else
      putchar(*pattern);
  puts(";");
  return result;
}

static struct value convert(struct loop *loop, struct value from,
                            enum type type) {
  if (from.type == type)
    return from;
  const char *pattern = "A";
  if (is_float(type) && !is_float(from.type))
    pattern = "(int16_t)A * 0x1p-15f";
  else if (!is_float(type) && is_float(from.type))
    pattern = "(int32_t)(A * 1e9f)";
  else if (from.type == U8 && below(2))
    pattern = "(int8_t)A";
  return put_pattern(loop, type, pattern, &from);
}

// The first offset is 0, so that the kernel's argument points into the array.
static int choose_offset(struct array *array, enum role role) {
  int offset = 0;
  if (array->role != UNUSED && below(4)) {
    offset = 1 + (int)below(below(2) ? 3 : MAX_DISTANCE);
    offset *= below(2) ? 1 : -1;
    if (array->stride_kind == CONSTANT && array->stride && below(4))
      offset *= array->stride;
  }
  array->role = role;
  if (offset < array->lowest)
    array->lowest = offset;
  if (offset > array->highest)
    array->highest = offset;
  return offset;
}

static void put_element(struct loop *loop, unsigned a, enum role role) {
  struct array *array = &loop->arrays[a];
  int offset = choose_offset(array, role);
  bool may_be_negative =
      array->stride_kind != CONSTANT || array->stride < 0 || offset < 0;
  const char *i = loop->unsigned_counter && may_be_negative ? "(long)i" : "i";
  if (array->stride_kind == CONSTANT)
    printf("a%u[%s * %d + %d]", a, i, array->stride, offset);
  else if (array->stride_kind == RUN_TIME)
    printf("a%u[%s * s%u + %d]", a, i, a, offset);
  else
    printf("a%u[(%s + %d) * s%u]", a, i, offset, a);
}

static struct value put_load(struct loop *loop, unsigned a, enum role role) {
  struct value value = define(loop, loop->arrays[a].type);
  put_element(loop, a, role);
  puts(";");
  return value;
}

static struct value put_value(struct loop *loop, enum type type,
                              unsigned depth);

// Defines a subscript for the table.
static struct value put_subscript(struct loop *loop) {
  loop->arrays[TABLE_ARRAY].role = TABLE;
  if (!below(4)) {
    struct value key = put_value(loop, U32, 0);
    return put_pattern(loop, U32,
                       PICK("A % (u32)n", "(u64)(A * 2654435761u) * n >> 32"),
                       &key);
  }
  struct value subscript = put_load(loop, INDEX_ARRAY, INDICES);
  if (below(4))
    return subscript;
  // Its stride is 1 and its only offset 0, so it is as long as the table.
  loop->arrays[INNER_INDEX_ARRAY].role = INDICES;
  struct value inner = define(loop, U32);
  printf("a%d[v%u];\n", INNER_INDEX_ARRAY, subscript.number);
  return inner;
}

static struct value put_leaf(struct loop *loop) {
  unsigned choice = below(12);
  if (choice == 0)
    return put_pattern(loop, U32, PICK("i", "n", "i * 40503u", "n - i"),
                       &(struct value){0});
  if (choice == 1 && loop->remembered.number)
    return loop->remembered;
  if (choice <= 4 && loop->carried_count) {
    unsigned c = below(loop->carried_count);
    unsigned distance = loop->carried[c].distance;
    if (distance) {
      struct value value = define(loop, loop->carried[c].type);
      printf("c%u_%u;\n", c, below(2) ? distance - 1 : below(distance));
      return value;
    }
  }
  if (choice >= 8 && loop->indirect) {
    struct value subscript = put_subscript(loop);
    struct value value = define(loop, loop->arrays[TABLE_ARRAY].type);
    printf("a%d[v%u];\n", TABLE_ARRAY, subscript.number);
    return value;
  }
  return put_load(loop, below(loop->streams), STREAM);
}

// A factor of 1u keeps narrow operands from being promoted to int.
static const char *choose_operation(const struct loop *loop, enum type type) {
  bool divides = loop->divides && !below(3);
  if (is_float(type) && divides)
    return "A / (1 + B * B)";
  if (is_float(type))
    return PICK("(A + B) * 0.49f", "A * 0.6f - B * 0.3f", "A * B",
                "A * B * 0.7f + 0.2f", "(A * B - C) * 0.45f", "A < B ? C : -A",
                "A > B ? A : B");
  if (divides)
    return PICK("A / (B | 1)", "A % (B ? B : 7)", "B ? A / B : C",
                "A % (u32)(n - i) + B", "A / 7 + B");
  return PICK("A + B", "A - B", "A ^ B", "1u * A * B + C", "A * 3u + B",
              "(A >> 3) + B", "(1u * A << (B & 7)) ^ B", "A < B ? C : A",
              "A > B ? A : B", "(A & B) + C");
}

static struct value put_value(struct loop *loop, enum type type,
                              unsigned depth) {
  if (depth == 0)
    return convert(loop, put_leaf(loop), type);
  enum type own = below(4) ? type : choose_type(loop);
  const char *pattern = choose_operation(loop, own);
  struct value operands[3] = {0};
  for (const char *p = pattern; *p; p++)
    if (*p >= 'A' && *p <= 'C' && !operands[*p - 'A'].number)
      operands[*p - 'A'] = put_value(loop, own, below(depth));
  struct value result = put_pattern(loop, own, pattern, operands);
  if (below(2))
    loop->remembered = result;
  return convert(loop, result, type);
}

static void put_store(struct loop *loop) {
  bool scatters = loop->indirect && !below(4);
  unsigned a = scatters ? TABLE_ARRAY : below(loop->streams);
  enum type type = loop->arrays[a].type;
  struct value value = put_value(loop, type, 1 + below(2));
  if (scatters) {
    struct value subscript = put_subscript(loop);
    printf("a%u[v%u]", a, subscript.number);
  } else {
    put_element(loop, a, STREAM);
  }
  printf(" %s v%u;\n",
         below(3)         ? "="
         : is_float(type) ? "*="
                          : "+=",
         value.number);
}

static void put_update(struct loop *loop, unsigned c) {
  struct carried carried = loop->carried[c];
  struct value value = put_value(loop, carried.type, below(3));
  for (unsigned age = carried.distance; age > 1; age--)
    printf("c%u_%u = c%u_%u;\n", c, age - 1, c, age - 2);
  const char *assignment = "=";
  if (carried.distance == 0)
    assignment = is_float(carried.type) ? "+=" : PICK("+=", "^=", "-=");
  printf("c%u_0 %s v%u;\n", c, assignment, value.number);
}

static void choose_stride(struct array *array, bool plain) {
  static const int strides[] = {1, 1, 1, 1, -1, -1, 2, 2, -2, 3, 4, -7, 0, 67};
  array->stride = plain ? 1 : strides[below(sizeof strides / sizeof *strides)];
  if (!plain && !below(4))
    array->stride_kind = below(2) ? RUN_TIME : RUN_TIME_SCALED;
}

static struct loop choose_loop(void) {
  // Separate statements, as the order within an initialiser is unspecified.
  struct loop loop = {.streams = 1 + below(MAX_STREAMS)};
  loop.usual_type = below(TYPES);
  loop.mixed = !below(3);
  loop.punned = loop.mixed && below(2);
  loop.indirect = !below(4);
  loop.divides = !below(6);
  // Unit strides are what the vectoriser takes.
  bool plain = below(2);
  for (int a = 0; a < MAX_ARRAYS; a++) {
    struct array *array = &loop.arrays[a];
    bool indices = a == INDEX_ARRAY || a == INNER_INDEX_ARRAY;
    array->type = indices ? U32 : choose_type(&loop);
    array->group = a;
    choose_stride(array, plain || a == INNER_INDEX_ARRAY);
  }
  loop.carried_count = below(2) ? 0 : 1 + below(MAX_CARRIED);
  for (unsigned c = 0; c < loop.carried_count; c++) {
    loop.carried[c].type = choose_type(&loop);
    loop.carried[c].distance = below(below(3) ? 3 : MAX_DISTANCE + 1);
  }
  return loop;
}

static bool may_overlap(const struct loop *loop, enum type a, enum type b) {
  if (a == b)
    return true;
  return !is_float(a) && !is_float(b) && (loop->punned || a == U8 || b == U8);
}

// Puts the arrays that are not `restrict` into groups. A group has at most two
// element types, which the driver relies on to align it.
static void put_parameters(struct loop *loop) {
  unsigned restricted = below(2) ? below(1U << MAX_ARRAYS) : below(2) ? ~0U : 0;
  int first = -1;
  enum type second_type = TYPES;
  for (int a = 0; a < MAX_ARRAYS; a++) {
    struct array *array = &loop->arrays[a];
    bool is_restrict = restricted >> a & 1;
    printf("%s%s *%s a%d, ",
           loop->punned && !is_float(array->type) ? "any_" : "",
           type_names[array->type], is_restrict ? "restrict" : "", a);
    bool holds_data = a < (int)loop->streams || a == TABLE_ARRAY;
    if (is_restrict || !holds_data)
      continue;
    if (first < 0) {
      first = a;
    } else if (may_overlap(loop, array->type, loop->arrays[first].type) &&
               (second_type == TYPES || second_type == array->type)) {
      second_type = array->type;
      array->group = first;
    }
  }
  for (int a = 0; a <= INDEX_ARRAY; a++)
    printf("%s s%d, ", PICK("int", "long"), a);
}

static unsigned variables(struct carried carried) {
  return carried.distance ? carried.distance : 1;
}

static void put_loop(struct loop *loop) {
  loop->unsigned_counter = !below(3);
  const char *counter =
      loop->unsigned_counter ? PICK("u32", "u64", "u16") : PICK("int", "long");
  printf("%s n) {\n", counter);
  for (unsigned c = 0; c < loop->carried_count; c++)
    for (unsigned age = 0; age < variables(loop->carried[c]); age++)
      printf("%s c%u_%u = %s%u;\n", type_names[loop->carried[c].type], c, age,
             is_float(loop->carried[c].type) ? "0." : "", below(200));
  printf("for (%s %s) {\n", counter,
         PICK("i = 0; i < n; i++", "i = 0; i < n; i++", "i = 0; i != n; i++",
              "i = n; i-- > 0;"));
  unsigned stores = below(3) ? 1 : below(4), updated = 0;
  if (!loop->carried_count && !stores)
    stores = 1;
  while (stores || updated < loop->carried_count)
    if (below(stores + loop->carried_count - updated) < stores) {
      put_store(loop);
      stores--;
    } else {
      put_update(loop, updated++);
    }
  puts("}\nu64 hash = 0;");
  for (unsigned c = 0; c < loop->carried_count; c++)
    for (unsigned age = 0; age < variables(loop->carried[c]); age++)
      if (age == 0 || below(2))
        printf(is_float(loop->carried[c].type)
                   ? "hash = hash * 31 + BITS(c%u_%u);\n"
                   : "hash = hash * 31 + c%u_%u;\n",
               c, age);
  puts("return hash;\n}");
}

static void put_kernel(unsigned k) {
  struct loop loop = choose_loop();
  printf("\n[[gnu::noinline]] u64 kernel%u(", k);
  put_parameters(&loop);
  put_loop(&loop);

  printf("static u64 run%u(void *const *a, const long *s, long n) {\n"
         "return kernel%u(",
         k, k);
  for (int a = 0; a < MAX_ARRAYS; a++)
    printf("a[%d], ", a);
  for (int a = 0; a <= INDEX_ARRAY; a++)
    printf("s[%d], ", a);
  printf("n);\n}\nstatic const struct kernel k%u = {\"kernel%u\", run%u, {", k,
         k, k);
  for (const struct array *a = loop.arrays; a < loop.arrays + MAX_ARRAYS; a++)
    printf("{%d, %d, %d, %d, %d, %d, %d}, ", a->role, a->type, a->stride_kind,
           a->stride, a->lowest, a->highest, a->group);
  puts("}};");
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fputs("usage: generate-loops SEED\n", stderr);
    return 2;
  }
  random_state = strtoull(argv[1], nullptr, 10);
  printf("// AT LEAST: %d\n%s\n", KERNELS / 4, prelude);
  for (unsigned k = 0; k < KERNELS; k++)
    put_kernel(k);
  fputs("\nconst struct kernel *const kernels[] = {", stdout);
  for (unsigned k = 0; k < KERNELS; k++)
    printf("&k%u, ", k);
  puts("0};");
  return 0;
}
