// usage: generate SEED
//
// Prints a race-free OpenMP program whose stock output is reproducible. With
// -DPART it compiles to the program's second file.
//
// A region is a series of steps, each ended by a barrier. A step reads one
// array and writes another, and touches scalars only in ways that commute.
// Whatever shows the partition appears only under a static schedule, and in
// only some regions, so that the others can be proved resizable. OMP_SCHEDULE
// must be static.
#include "test/seeded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REGIONS = 16, CALLEES = 8, ARRAYS = 3 };

static const char prelude[] =
    "#include <omp.h>\n"
    "#include <stdio.h>\n"
    "#ifdef PART\n"
    "#define SHARED extern\n"
    "#else\n"
    "#define SHARED\n"
    "#endif\n"
    "#define ID omp_get_thread_num()\n"
    "enum { SIZE = 48, SLOTS = 8 };\n"
    "SHARED unsigned data[3][SIZE], slot[SLOTS], bins[4], total, last;\n"
    "SHARED float real;\n";

static const char ending[] =
    "};\n"
    "int main(void) {\n"
    "for (int round = 0; round < 12; round++)\n"
    "for (unsigned r = 0; r < sizeof regions / sizeof *regions; r++) {\n"
    "real = 0;\n"
    "regions[r]((round * 9 + r) % SIZE);\n"
    "unsigned hash = total * 31 + last;\n"
    "for (int i = 0; i < 3 * SIZE; i++)\n"
    "hash = hash * 31 + (data[i % 3][i / 3] += i) + slot[i % SLOTS] + "
    "bins[i % 4];\n"
    "printf(\"region%u %u %a\\n\", r, hash, real);\n"
    "}\n}\n#endif";

struct step {
  unsigned from, to; // arrays
  bool observes;     // whether it may show the team
  const char *schedule;
};

static void put_term(struct step step) {
  if (step.observes && !below(3))
    fputs(PICK("(carried = carried * 3 + i)", "memory[i % 2]++", "ID",
               "omp_get_num_threads()", "omp_get_level()", "omp_in_parallel()",
               "carried", "slot[ID]++", "omp_get_team_size(1)",
               "omp_get_ancestor_thread_num(i % 3)"),
          stdout);
  else if (below(4))
    printf("data[%u][%s]", step.from,
           PICK("i", "n - 1 - i", "(i + 5) % SIZE", "0", "i * i % n"));
  else
    fputs(PICK("i", "n", "7", "i * 2654435761u"), stdout);
}

static void put_value(struct step step) {
  fputs("unsigned v = ", stdout);
  put_term(step);
  puts(";");
  for (unsigned terms = below(3); terms; terms--) {
    fputs(PICK("v = v * 5 + ", "v ^= ", "if (v & 4) v -= ",
               "for (int k = 0; k < i % 4; k++) v += k * "),
          stdout);
    put_term(step);
    puts(";");
  }
}

static void put_loop(struct step step, const char *clauses, const char *body) {
  printf("#pragma omp for %s %s", step.schedule, clauses);
  if (below(6))
    printf("\nfor (%s) {\n",
           PICK("int i = 0; i < n; i++", "int i = n - 1; i >= 0; i--",
                "long i = 1; i < n; i += 3", "unsigned i = 0; i != n; i++",
                "unsigned long i = n / 2; i < n; i += 2"));
  else
    puts(" collapse(2)\nfor (int a = 0; a < n / 3; a++)\n"
         "for (int b = 0; b < 3; b++) {\nint i = a * 3 + b;");
  put_value(step);
  printf("data[%u][i] += v;\n%s\n}\n", step.to, body);
}

static void put_block(struct step step, const char *directive, int index) {
  // Any thread may be elected.
  step.observes = false;
  printf("#pragma omp %s\nif (n > %d) {\nint i = %d;\n", directive, index,
         index);
  put_value(step);
  printf("data[%u][i] += v;\n}\n", step.to);
}

static void put_loop_step(struct step step) {
  static const char *const kinds[][2] = {
      {"", ""},
      {"reduction(+ : total)", "total += v;"},
      {"reduction(^ : total)", "if (v % 3) total ^= v;"},
      {"reduction(max : total)", "if (v > total) total = v;"},
      {"reduction(+ : bins)", "bins[v % 4] += i;"},
      {"lastprivate(last)", "last = v;"},
      {"ordered", "#pragma omp ordered\ntotal = total * 3 + v;"},
      {"", "#pragma omp atomic\nbins[v % 4] += v;"},
      {"", "#pragma omp critical\ntotal += v;"},
      {"", "#pragma omp parallel for reduction(+ : v) num_threads(2)\n"
           "for (int k = 0; k < i % 5; k++) v += k * i;\n"
           "#pragma omp atomic\ntotal += v;"},
  };
  const char *const *kind = kinds[below(sizeof kinds / sizeof *kinds)];
  // With work stealing, stock lastprivate is not reproducible.
  if (strstr(kind[0], "lastprivate") && strstr(step.schedule, "dynamic"))
    step.schedule = "schedule(monotonic : dynamic, 2)";
  put_loop(step, kind[0], kind[1]);
}

static void put_replicated_step(void) {
  puts(PICK(
      "slot[ID] += carried + memory[1];",
      "#pragma omp atomic\ntotal += carried;",
      "#pragma omp critical\ntotal ^= memory[0] + ID;",
      "carried += slot[(ID + 1) % omp_get_num_threads()];",
      ("if (ID % 2) {\nslot[ID] += carried;\n#pragma omp barrier\n} else {\n"
       "#pragma omp barrier\ncarried += slot[ID ^ 1];\n}"),
      "#pragma omp masked filter(1)\nlast += carried;",
      "#pragma omp single copyprivate(carried)\ncarried = ++last;"));
  puts("#pragma omp barrier");
}

// Only callees below `callees` may be called. The odd ones observe the team.
static void put_step(bool observes, bool floats, unsigned callees) {
  struct step step = {.from = below(ARRAYS), .observes = observes};
  step.to = (step.from + 1 + below(ARRAYS - 1)) % ARRAYS;
  step.schedule = PICK("", "schedule(static)", "schedule(static, 1)",
                       "schedule(static, n % 4 + 2)", "schedule(runtime)");
  if (floats && below(2)) {
    put_loop(step, "reduction(+ : real)", "real += 1e3f / (v % 97 + 1) - 30;");
    return;
  }
  switch (below(10)) {
  case 0:
    put_block(step, PICK("single", "single nowait", "masked", "master"), 0);
    puts("#pragma omp barrier");
    break;
  case 1:
    puts("#pragma omp sections\n{");
    for (int section = (int)below(4); section >= 0; section--)
      put_block(step, "section", section);
    puts("}");
    break;
  case 2:
    // The second loop shares only what both read.
    put_loop(step, "nowait", "");
    step.to = ARRAYS - step.from - step.to;
    put_loop_step(step);
    break;
  case 3:
    printf("for (int pass = 0; pass < %s; pass++) {\n", PICK("2", "n % 3"));
    put_step(observes, floats, callees);
    puts("}");
    break;
  case 4:
    if (callees)
      printf("callee%u(n);\n", below(callees) & (observes ? ~0U : ~1U));
    break;
  case 5:
  case 6:
    if (observes && below(3)) {
      put_replicated_step();
      break;
    }
    step.observes = false;
    step.schedule = PICK("schedule(dynamic)", "schedule(dynamic, 3)",
                         "schedule(guided)", "schedule(auto)");
    put_loop_step(step);
    break;
  default:
    put_loop_step(step);
  }
}

static void put_body(bool observes, bool floats, unsigned callees) {
  puts("{\nunsigned carried = n, memory[2] = {1, 2};");
  for (unsigned steps = 1 + below(4); steps; steps--)
    put_step(observes, floats, callees);
  puts("}");
}

static void put_region(unsigned index) {
  bool floats = !below(5);
  printf("static void region%u(int n) {\n#pragma omp parallel %s ", index,
         PICK("", "", "if (n > 20)", "if (n % 2)"));
  // Smaller teams add their partial sums in order of arrival.
  puts(floats ? PICK("num_threads(5)", "num_threads(5 + n % 4)")
              : PICK("", "", "num_threads(3)", "num_threads(1 + n % 6)"));
  put_body(!below(3), floats, CALLEES);
  puts("}");
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fputs("usage: generate SEED\n", stderr);
    return 2;
  }
  random_state = strtoull(argv[1], nullptr, 10);
  puts(prelude);
  for (unsigned i = 0; i < CALLEES; i++) {
    printf("void callee%u(int n);\n%s PART\n", i,
           below(3) ? "#ifndef" : "#ifdef");
    printf("%svoid callee%u(int n)\n", below(2) ? "[[gnu::noinline]] " : "", i);
    put_body(i % 2, false, i);
    puts("#endif");
  }
  puts("#ifndef PART");
  for (unsigned i = 0; i < REGIONS; i++)
    put_region(i);
  puts("static void (*const regions[])(int) = {");
  for (unsigned i = 0; i < REGIONS; i++)
    printf("region%u,\n", i);
  puts(ending);
  return 0;
}
