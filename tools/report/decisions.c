#include "tools/report/decisions.h"

#include "tools/report/order.h"

#include <string.h>

struct adapt_decision_set {
  GMutex lock;
  GTree *by_place;
};

static int by_place(const void *left, const void *right) {
  const struct adapt_decision *a = left, *b = right;
  ADAPT_ORDER_BY(strcmp(a->file, b->file));
  ADAPT_ORDER_BY(adapt_compare(a->line, b->line));
  ADAPT_ORDER_BY(adapt_compare(a->column, b->column));
  ADAPT_ORDER_BY(strcmp(a->function, b->function));
  ADAPT_ORDER_BY(strcmp(a->name, b->name));
  ADAPT_ORDER_BY(adapt_compare(a->applied, b->applied));
  return strcmp(a->message, b->message);
}

static int by_interest(const void *left, const void *right) {
  const struct adapt_decision *a = *(struct adapt_decision *const *)left;
  const struct adapt_decision *b = *(struct adapt_decision *const *)right;
  ADAPT_ORDER_BY(adapt_compare(!a->loop, !b->loop));
  if (a->loop)
    ADAPT_ORDER_BY(adapt_compare(adapt_both(b->loop->row.total).ns,
                                 adapt_both(a->loop->row.total).ns));
  ADAPT_ORDER_BY(adapt_compare(b->applied, a->applied));
  return by_place(a, b);
}

struct adapt_decision_set *adapt_new_decision_set(void) {
  struct adapt_decision_set *set = g_new0(struct adapt_decision_set, 1);
  set->by_place = g_tree_new(by_place);
  return set;
}

void adapt_add_decision(struct adapt_decision_set *set,
                        struct adapt_decision decision) {
  g_mutex_lock(&set->lock);
  bool is_new = !g_tree_lookup_node(set->by_place, &decision);
  if (is_new)
    g_tree_insert(set->by_place, g_memdup2(&decision, sizeof decision),
                  nullptr);
  g_mutex_unlock(&set->lock);
  if (is_new)
    return;
  g_free(decision.name);
  g_free(decision.file);
  g_free(decision.function);
  g_free(decision.message);
}

// LLVM's demangler, which named the report's function, spaces brackets in its
// own way and leaves out the return type of a template.
static bool is_in_function(const struct adapt_decision *decision,
                           const struct adapt_site_row *row) {
  const char *ours = decision->function;
  size_t at = strlen(ours);
  for (size_t i = strlen(row->function); i--;) {
    if (row->function[i] == ' ')
      continue;
    while (at && ours[at - 1] == ' ')
      at--;
    if (!at || ours[at - 1] != row->function[i])
      return false;
    at--;
  }
  return !at || ours[at - 1] == ' ';
}

static guint first_from(const GPtrArray *decisions,
                        const struct adapt_site_row *row) {
  guint low = 0, high = decisions->len;
  while (low < high) {
    guint middle = low + (high - low) / 2;
    const struct adapt_decision *at = decisions->pdata[middle];
    int order = strcmp(at->file, row->file);
    if (order < 0 || (order == 0 && at->line < row->line))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// A report gives the line of the loop over the rows, and the remark that of the
// loop within a row: the next one in the function that looks ahead.
static uint64_t line_of_remark(const GPtrArray *decisions, guint first,
                               const struct adapt_site_row *row) {
  for (guint i = first; i < decisions->len; i++) {
    const struct adapt_decision *at = decisions->pdata[i];
    if (strcmp(at->file, row->file) != 0)
      break;
    if (at->applied && g_str_has_prefix(at->name, "LookAhead") &&
        is_in_function(at, row))
      return strcmp(at->name, "LookAheadAcrossRows") == 0 ? at->line
                                                          : row->line;
  }
  return row->line;
}

static bool join_line(const GPtrArray *decisions, guint first, uint64_t line,
                      const struct adapt_merged *loop, bool by_function) {
  bool found = false;
  for (guint i = first; i < decisions->len; i++) {
    struct adapt_decision *at = decisions->pdata[i];
    if (at->line > line || strcmp(at->file, loop->row.file) != 0)
      break;
    if (at->line < line || (by_function && !is_in_function(at, &loop->row)))
      continue;
    found = true;
    if (!at->loop || at->loop->row.line < loop->row.line)
      at->loop = loop;
  }
  return found;
}

static void join(const GPtrArray *decisions, const struct adapt_merged *loop) {
  const struct adapt_site_row *row = &loop->row;
  if (!row->line)
    return;
  guint first = first_from(decisions, row);
  uint64_t line = line_of_remark(decisions, first, row);
  // The two demanglers disagree on lambdas, among others.
  if (!join_line(decisions, first, line, loop, true))
    join_line(decisions, first, line, loop, false);
}

GPtrArray *adapt_list_decisions(const struct adapt_decision_set *set,
                                const GPtrArray *loops) {
  GPtrArray *decisions = g_ptr_array_new();
  for (GTreeNode *node = g_tree_node_first(set->by_place); node;
       node = g_tree_node_next(node))
    g_ptr_array_add(decisions, g_tree_node_key(node));
  for (guint i = 0; i < loops->len; i++)
    join(decisions, loops->pdata[i]);
  g_ptr_array_sort(decisions, by_interest);
  return decisions;
}
