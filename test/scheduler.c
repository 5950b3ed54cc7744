// Properties of the loop schedulers, checked by means that they do not share.
#include "cost-model/loop/choice.h"
#include "cost-model/loop/issue.h"
#include "cost-model/loop/modulo.h"
#include "test/cases.h"
#include "test/random_graph.h"

enum {
  GRAPHS = 12,
  PASSES = 3,
  ITERATIONS = ADAPT_MOST_STAGES + PASSES * ADAPT_MOST_UNROLL
};

static struct adapt_graph graph;
static struct adapt_loop_plan plan;

#define EACH_EDGE(edge)                                                        \
  for (const struct adapt_dependence *(edge) = graph.dependence + 1;           \
       (edge) <= graph.dependence + graph.dependences; (edge)++)               \
    if ((edge)->from < graph.ops && (edge)->to < graph.ops)

static void reset(void) { graph = (struct adapt_graph){0}; }

static struct adapt_loop_facts facts_for(bool forced,
                                         enum adapt_method method) {
  struct adapt_loop_facts facts = {.forced = forced,
                                   .method = (uint8_t)method,
                                   .least_unroll = 1,
                                   .most_unroll = 8,
                                   .setup_cycles = 12};
  adapt_time_original(&graph, &facts);
  return facts;
}

// Plans a random graph, by any method and unroll factor. False if that is
// illegal.
static bool plan_randomly(void) {
  make_random_graph(&graph);
  struct adapt_loop_facts facts =
      facts_for(below(4), (enum adapt_method)below(4));
  if (below(2))
    facts.least_unroll = facts.most_unroll =
        (uint8_t)(1 + below(ADAPT_MOST_UNROLL));
  adapt_plan_in_order(&graph, facts, &plan);
  CHECK(plan.verdict != ADAPT_TOO_LARGE);
  CHECK(plan.verdict != ADAPT_NOT_LEGAL || facts.method == ADAPT_ESL ||
        facts.method == ADAPT_SEL);
  return plan.verdict != ADAPT_NOT_LEGAL;
}

// Numbers each operation of each iteration in the order of the whole pipeline,
// and returns how many iterations there are.
static int unfold(int place[][ITERATIONS]) {
  const struct adapt_kernel *kernel = &plan.kernel;
  int iterations = kernel->stages - 1 + PASSES * kernel->unroll, count = 0;
  memset(place, 0, sizeof *place * graph.ops);
  for (int pass = -kernel->stages; pass < PASSES + kernel->stages; pass++) {
    int copies[ADAPT_MOST_OPS] = {0};
    for (unsigned i = 0; i < kernel->steps; i++) {
      unsigned op = kernel->step[i];
      int at = kernel->lead[op] + pass * kernel->unroll + copies[op]++;
      if (op < graph.ops && at >= 0 && at < iterations)
        place[op][at] = ++count;
    }
    for (unsigned op = 0; op < graph.ops + graph.controls; op++)
      CHECK(copies[op] == (op < graph.ops ? kernel->unroll : 1));
  }
  CHECK(count == iterations * graph.ops);
  return iterations;
}

static void test_modulo_schedules_keep_dependences_and_resources(void) {
  for (int i = 0; i < GRAPHS; i++) {
    make_random_graph(&graph);
    struct adapt_modulo schedule;
    CHECK(adapt_schedule_modulo(&graph, 0, &schedule));
    int interval = schedule.interval;
    CHECK((uint32_t)interval * ADAPT_CYCLE >=
          adapt_least_interval(adapt_bounds_of(&graph)));
    EACH_EDGE(edge)
    CHECK(schedule.time[edge->to] + edge->distance * interval >=
          schedule.time[edge->from] + edge->latency);
    int slots[ADAPT_MOST_INTERVAL] = {0},
        busy[ADAPT_MOST_INTERVAL][RANDOM_UNITS] = {0};
    for (unsigned index = 0; index < graph.ops; index++) {
      const struct adapt_op *op = &graph.op[index];
      int time = schedule.time[index];
      CHECK(time >= 0 && time < schedule.length);
      for (int slot = 0; slot < op->slots; slot++)
        CHECK(++slots[(time + slot / graph.core.width) % interval] <=
              graph.core.width);
      for (const struct adapt_unit_use *use = op->use; use < op->use + op->uses;
           use++)
        for (int cycle = 0; cycle < use->cycles; cycle++)
          CHECK(++busy[(time + cycle) % interval][use->unit] <=
                graph.core.units[use->unit]);
    }
  }
}

static void test_kernels_run_each_operation_once_and_in_order(void) {
  static int place[ADAPT_MOST_OPS][ITERATIONS];
  for (int i = 0; i < GRAPHS; i++) {
    if (!plan_randomly())
      continue;
    int iterations = unfold(place);
    CHECK(plan.kernel.stages <= ADAPT_MOST_STAGES);
    CHECK(plan.kernel.steps && plan.kernel.step[plan.kernel.steps - 1] ==
                                   graph.ops + graph.controls - 1);
    CHECK(plan.least_trips >= plan.kernel.stages - 1U + plan.kernel.unroll);
    EACH_EDGE(edge)
    for (int at = edge->distance; at < iterations; at++)
      CHECK(place[edge->from][at - edge->distance] < place[edge->to][at]);
  }
}

static void test_issue_keeps_latencies_and_resources(void) {
  enum { CYCLES = 1 << 16 };
  static int slots[CYCLES], busy[CYCLES][RANDOM_UNITS],
      time[ADAPT_MOST_OPS][ITERATIONS];
  static struct adapt_issue core;
  if (!plan_randomly())
    return;
  memset(slots, 0, sizeof slots);
  memset(busy, 0, sizeof busy);
  adapt_start_issue(&core, &graph, &plan.kernel, graph.core.ordered_writes);
  for (int step = 0; step < PASSES * plan.kernel.steps; step++) {
    if (step % plan.kernel.steps == 0)
      adapt_start_pass(&core);
    unsigned index = plan.kernel.step[step % plan.kernel.steps];
    const struct adapt_op *op = &graph.op[index];
    int at = core.next[index], ready = adapt_operands_ready(&core, index);
    CHECK(ready != ADAPT_BLOCKED);
    int cycle = time[index][at] = adapt_issue_cycle(&core, index, ready);
    adapt_issue(&core, index, cycle);
    CHECK(cycle < CYCLES / 2);
    EACH_EDGE(edge)
    if (edge->to == index &&
        at - edge->distance >= plan.kernel.lead[edge->from])
      CHECK(cycle >= time[edge->from][at - edge->distance] + edge->latency);
    CHECK(!op->slots || ++slots[cycle] <= graph.core.width);
    for (const struct adapt_unit_use *use = op->use; use < op->use + op->uses;
         use++)
      for (int held = 0; held < use->cycles; held++)
        CHECK(++busy[cycle + held][use->unit] <= graph.core.units[use->unit]);
  }
}

static void test_chosen_kernels_gain_and_fit_the_registers(void) {
  static int place[ADAPT_MOST_OPS][ITERATIONS],
      live[ADAPT_FILES][ADAPT_MOST_OPS * ITERATIONS];
  int chosen = 0;
  for (int i = 0; i < 2 * GRAPHS; i++) {
    make_random_graph(&graph);
    struct adapt_loop_facts facts = facts_for(false, ADAPT_UNROLL);
    adapt_plan_in_order(&graph, facts, &plan);
    if (plan.verdict != ADAPT_TRANSFORM)
      continue;
    chosen++;
    CHECK(plan.pace.ordered < facts.original.ordered);
    CHECK(plan.pace.unordered <= facts.original.unordered);
    int iterations = unfold(place);
    memset(live, 0, sizeof live);
    for (unsigned op = 0; op < graph.ops; op++)
      for (int at = 0; at < iterations; at++) {
        int last = 0;
        EACH_EDGE(edge)
        if (edge->from == op && edge->in_register &&
            at + edge->distance < iterations &&
            place[edge->to][at + edge->distance] > last)
          last = place[edge->to][at + edge->distance];
        unsigned file = graph.op[op].file;
        for (int step = place[op][at]; step < last; step++)
          CHECK(++live[file][step] <= graph.core.registers[file]);
      }
  }
  CHECK(chosen);
}

// A load, `chain` operations and a store, each taking `degree` cycles on a core
// that issues one a cycle.
static void make_superpipelined(unsigned degree, unsigned chain) {
  graph = (struct adapt_graph){
      .core = {.width = 1, .registers = {32}, .scratch = {32}}};
  struct adapt_op op = {
      .slots = 1, .first_write = degree, .last_write = degree};
  for (unsigned i = 0; i < chain + 2; i++) {
    op.role = !i ? ADAPT_LOAD : i <= chain ? ADAPT_EXECUTE : ADAPT_STORE;
    op.registers = op.role != ADAPT_STORE;
    adapt_add_op(&graph, op);
    if (i)
      adapt_add_dependence(&graph, i - 1, i, degree, 0, true);
  }
  op.role = ADAPT_CONTROL;
  unsigned counter = adapt_add_op(&graph, op);
  adapt_add_dependence(&graph, counter, adapt_add_op(&graph, op), degree, 0,
                       false);
}

static void test_phases_follow_the_published_orderings(void) {
  enum { L, E, S };
  struct adapt_kernel kernel;
  make_superpipelined(2 + below(8), 1);
  CHECK(adapt_split_phases(&graph, ADAPT_ESL, 1, &kernel));
  CHECK(!memcmp(kernel.step, (uint16_t[]){E, S, L}, 3 * sizeof *kernel.step));
  CHECK(kernel.stages == 2 && !memcmp(kernel.lead, (uint8_t[]){1, 0, 0}, 3));
  CHECK(adapt_split_phases(&graph, ADAPT_SEL, 1, &kernel));
  CHECK(!memcmp(kernel.step, (uint16_t[]){S, E, L}, 3 * sizeof *kernel.step));
  CHECK(kernel.stages == 3 && !memcmp(kernel.lead, (uint8_t[]){2, 1, 0}, 3));
  adapt_add_dependence(&graph, S, L, 0, 1, false);
  CHECK(adapt_split_phases(&graph, ADAPT_ESL, 1, &kernel));
  CHECK(!adapt_split_phases(&graph, ADAPT_SEL, 1, &kernel));
}

static void test_a_superpipelined_core_is_kept_busy(void) {
  unsigned chain = 1 + below(4);
  make_superpipelined(2 + below(7), chain);
  adapt_plan_in_order(&graph, facts_for(false, ADAPT_UNROLL), &plan);
  CHECK(plan.verdict == ADAPT_TRANSFORM);
  CHECK(plan.bounds.resources == (chain + 2) * ADAPT_CYCLE);
  CHECK(plan.pace.ordered <= plan.bounds.resources + ADAPT_CYCLE);
}

static void test_a_recurrence_bounds_the_interval(void) {
  unsigned degree = 2 + below(7), chain = 2 + below(4), distance = 1 + below(4);
  make_superpipelined(degree, chain);
  adapt_add_dependence(&graph, chain, 1, degree, distance, true);
  adapt_plan_in_order(&graph, facts_for(true, ADAPT_MODULO), &plan);
  CHECK(plan.bounds.recurrence ==
        (chain * degree * ADAPT_CYCLE + distance - 1) / distance);
  CHECK(plan.pace.ordered >= plan.bounds.recurrence);
}

static void test_short_loops_are_unrolled_and_long_ones_pipelined(void) {
  make_superpipelined(6 + below(3), 3 + below(3));
  struct adapt_loop_facts facts = facts_for(false, ADAPT_UNROLL);
  facts.most_unroll = 4;
  const uint32_t trips[] = {1, 4, 100000};
  for (unsigned i = 0; i < 3; i++) {
    facts.trips = trips[i];
    adapt_plan_in_order(&graph, facts, &plan);
    CHECK((plan.verdict == ADAPT_TRANSFORM) == (i > 0));
    CHECK(!i || (plan.kernel.stages > 1) == (i == 2));
  }
}

static void test_out_of_order_cores_only_lose_memory_recurrences(void) {
  make_superpipelined(4 + below(4), 1);
  struct adapt_loop_facts facts = {.least_unroll = 1, .most_unroll = 1};
  facts.original = facts.original_at_best = adapt_bound_pace(&graph);
  adapt_plan_out_of_order(&graph, facts, &plan);
  CHECK(plan.verdict == ADAPT_NO_GAIN);
  struct adapt_graph forwarded = graph;
  adapt_add_dependence(&graph, 2, 0, 0, 1, false);
  facts.original = facts.original_at_best = adapt_bound_pace(&graph);
  adapt_add_dependence(&forwarded, 1, 1, forwarded.op[1].last_write, 1, true);
  adapt_plan_out_of_order(&forwarded, facts, &plan);
  CHECK(plan.verdict == ADAPT_TRANSFORM && plan.kernel.stages == 1);
}

static void test_a_full_graph_says_so(void) {
  for (unsigned op = 0; op < ADAPT_MOST_OPS; op++)
    adapt_add_op(&graph, random_op(ADAPT_EXECUTE));
  CHECK(!graph.overflowed);
  adapt_add_op(&graph, random_op(ADAPT_EXECUTE));
  CHECK(graph.overflowed && graph.ops == ADAPT_MOST_OPS);
}

int main(int argc, char **argv) {
  const struct test_case tests[] = {
      TEST(modulo_schedules_keep_dependences_and_resources),
      TEST(kernels_run_each_operation_once_and_in_order),
      TEST(issue_keeps_latencies_and_resources),
      TEST(chosen_kernels_gain_and_fit_the_registers),
      TEST(phases_follow_the_published_orderings),
      TEST(a_superpipelined_core_is_kept_busy),
      TEST(a_recurrence_bounds_the_interval),
      TEST(short_loops_are_unrolled_and_long_ones_pipelined),
      TEST(out_of_order_cores_only_lose_memory_recurrences),
      TEST(a_full_graph_says_so),
  };
  return run_case(argc, argv, tests, sizeof tests / sizeof *tests, reset);
}
