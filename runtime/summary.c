// Summaries form a graph that may have cycles. Each pass walks it once, taking
// the previous pass's effects for a function that it is still inside, until
// nothing changes.
#include "runtime/summary.h"

#include "runtime/weak.h"

#include <search.h>
#include <stdlib.h>

struct node {
  const struct adapt_summary *summary;
  struct adapt_resolution found;
  uint32_t pass;
  bool open, recursive;
};

struct walk {
  void *nodes;
  uint32_t pass;
  bool changed, cyclic;
};

static const void *at(const int32_t *offset) {
  return *offset ? (const void *)((uintptr_t)offset + (uintptr_t)*offset)
                 : nullptr;
}

static int by_summary(const void *a, const void *b) {
  uintptr_t x = (uintptr_t)((const struct node *)a)->summary;
  uintptr_t y = (uintptr_t)((const struct node *)b)->summary;
  return (x > y) - (x < y);
}

static struct node *node_for(struct walk *walk,
                             const struct adapt_summary *summary) {
  struct node *fresh = calloc(1, sizeof *fresh);
  if (!fresh)
    return nullptr;
  fresh->summary = summary;
  struct node **known =
      (struct node **)tsearch(fresh, &walk->nodes, by_summary);
  if (!known || *known != fresh)
    free(fresh);
  return known ? *known : nullptr;
}

// The linker may wrap a function or prefer another of its name, and so may the
// loader.
static bool is_in_force(const struct adapt_summary *summary) {
  return adapt_is_defined(summary) && !adapt_is_defined(summary->wrapper) &&
         summary->resolved == at(&summary->code);
}

static adapt_effects first_obstacle(adapt_effects effects) {
  effects &= ADAPT_OBSTACLES;
  return effects & -effects;
}

static void absorb(struct adapt_resolution *into,
                   struct adapt_resolution more) {
  adapt_effects all = into->effects | more.effects;
  if (first_obstacle(all) != first_obstacle(into->effects))
    *into = more;
  into->effects = all;
}

static struct adapt_resolution visit(struct walk *walk,
                                     const struct adapt_summary *summary);

static struct adapt_resolution follow(struct walk *walk,
                                      const struct adapt_link *link) {
  struct adapt_resolution found = {ADAPT_BIT(ADAPT_UNKNOWN_CALLEE),
                                   at(&link->name), false};
  if (!is_in_force(link->callee))
    return found;
  found = visit(walk, link->callee);
  found.effects = adapt_effects_of_call(found.effects, link->call);
  if (!found.culprit && (link->call & ADAPT_CALL_ELSEWHERE))
    found = (struct adapt_resolution){found.effects, at(&link->name), true};
  return found;
}

static struct adapt_resolution visit(struct walk *walk,
                                     const struct adapt_summary *summary) {
  struct adapt_resolution found = {.effects = summary->effects};
  if (!summary->links)
    return found;
  struct node *node = node_for(walk, summary);
  if (!node)
    return (struct adapt_resolution){.effects =
                                         ADAPT_BIT(ADAPT_UNKNOWN_CALLEE)};
  if (node->pass == walk->pass) {
    node->recursive |= node->open;
    walk->cyclic |= node->open;
    return node->found;
  }
  node->pass = walk->pass;
  node->open = true;
  const struct adapt_link *links = (const struct adapt_link *)(summary + 1);
  for (uint64_t i = 0; i < summary->links; i++)
    absorb(&found, follow(walk, &links[i]));
  node->open = false;
  if (node->recursive)
    found.effects = adapt_effects_of_recursion(found.effects);
  walk->changed |= (found.effects & ~node->found.effects) != 0;
  absorb(&node->found, found);
  return node->found;
}

struct adapt_resolution adapt_resolve(const struct adapt_region *region) {
  struct adapt_resolution found = {.effects = region->effects};
  struct walk walk = {.changed = region->summary != nullptr, .cyclic = true};
  while (walk.changed && walk.cyclic) {
    walk = (struct walk){walk.nodes, walk.pass + 1, false, false};
    absorb(&found, visit(&walk, region->summary));
  }
  tdestroy(walk.nodes, free);
  found.effects = adapt_effects_of_region(found.effects);
  return found;
}
