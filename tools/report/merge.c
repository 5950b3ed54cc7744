#include "tools/report/merge.h"

#include "tools/report/order.h"
#include "tools/report/saving.h"

#include <string.h>

enum { SHARDS = 251, CACHE_LINE = 64 };

// One table for all threads keeps memory to the distinct sites.
struct adapt_merger {
  struct shard {
    alignas(CACHE_LINE) GMutex lock;
    GHashTable *entries;
  } shard[SHARDS];
};

static int by_place(const struct adapt_site_row *a,
                    const struct adapt_site_row *b) {
  ADAPT_ORDER_BY(strcmp(a->file, b->file));
  ADAPT_ORDER_BY(adapt_compare(a->line, b->line));
  return strcmp(a->function, b->function);
}

static guint hash_of(const void *key) {
  const struct adapt_site_row *row = key;
  return row->hash;
}

static gboolean is_same_site(const void *left, const void *right) {
  const struct adapt_site_row *a = left, *b = right;
  return a->kind == b->kind && by_place(a, b) == 0;
}

struct adapt_merger *adapt_new_merger(void) {
  struct adapt_merger *merger =
      g_aligned_alloc0(1, sizeof *merger, alignof(struct adapt_merger));
  for (int i = 0; i < SHARDS; i++)
    merger->shard[i].entries = g_hash_table_new(hash_of, is_same_site);
  return merger;
}

static int by_account(const struct adapt_account *a,
                      const struct adapt_account *b) {
  ADAPT_ORDER_BY(adapt_compare(a->team, b->team));
  ADAPT_ORDER_BY(adapt_compare(a->threads, b->threads));
  ADAPT_ORDER_BY(adapt_compare(a->fork_ns, b->fork_ns));
  ADAPT_ORDER_BY(adapt_compare(a->iteration_work, b->iteration_work));
  ADAPT_ORDER_BY(adapt_compare(a->distance, b->distance));
  ADAPT_ORDER_BY(g_strcmp0(a->class_name, b->class_name));
  ADAPT_ORDER_BY(g_strcmp0(a->obstacle, b->obstacle));
  ADAPT_ORDER_BY(g_strcmp0(a->cause, b->cause));
  for (int i = 0; i < ADAPT_PAIR; i++)
    ADAPT_ORDER_BY(g_strcmp0(a->version_reason[i], b->version_reason[i]));
  return g_strcmp0(a->reason, b->reason);
}

// A row with sizes wins, because its account says how to read them.
static void choose_account(struct adapt_merged *site,
                           struct adapt_site_row *row) {
  uint64_t ns = adapt_both(row->total).ns;
  int order = adapt_compare(row->bands > 0, site->row.bands > 0);
  if (!order)
    order = adapt_compare(ns, site->longest_ns);
  if ((order ? order : by_account(&row->account, &site->row.account)) <= 0)
    return;
  struct adapt_account former = site->row.account;
  site->row.account = row->account;
  row->account = former;
  site->longest_ns = ns;
}

static void add_amounts(struct adapt_amount *sum,
                        const struct adapt_amount *added) {
  for (int i = 0; i < ADAPT_PAIR; i++) {
    sum[i].count = adapt_sum(sum[i].count, added[i].count);
    sum[i].ns = adapt_sum(sum[i].ns, added[i].ns);
  }
}

static void add_bands(struct adapt_site_row *sum,
                      const struct adapt_site_row *row) {
  size_t at = 0;
  for (size_t i = 0; i < row->bands; i++) {
    const struct adapt_size_band *band = &row->band[i];
    while (at < sum->bands && sum->band[at].index < band->index)
      at++;
    if (at == sum->bands || sum->band[at].index != band->index) {
      sum->band = g_renew(struct adapt_size_band, sum->band, sum->bands + 1);
      memmove(sum->band + at + 1, sum->band + at,
              (sum->bands++ - at) * sizeof *band);
      sum->band[at] = (struct adapt_size_band){.index = band->index};
    }
    add_amounts(sum->band[at].version, band->version);
  }
}

void adapt_clear_row(struct adapt_site_row *row) {
  struct adapt_account *account = &row->account;
  char *strings[] = {row->file,
                     row->function,
                     account->class_name,
                     account->obstacle,
                     account->cause,
                     account->reason,
                     account->version_reason[ADAPT_FIRST],
                     account->version_reason[ADAPT_SECOND]};
  for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
    g_free(strings[i]);
  *row = (struct adapt_site_row){.band = row->band};
}

// The names follow in the same block, so that a look-up misses the cache less.
static struct adapt_merged *new_site(const struct adapt_site_row *row) {
  size_t names = strlen(row->file) + 1 + strlen(row->function) + 1;
  struct adapt_merged *site = g_malloc0(sizeof *site + names);
  site->row = (struct adapt_site_row){.kind = row->kind,
                                      .file = (char *)(site + 1),
                                      .line = row->line,
                                      .hash = row->hash};
  site->row.function = stpcpy(site->row.file, row->file) + 1;
  stpcpy(site->row.function, row->function);
  return site;
}

struct adapt_merged *adapt_merge_row(struct adapt_merger *merger,
                                     struct adapt_site_row *row) {
  uint64_t stock_ns;
  bool estimated = adapt_estimate_stock(row, &stock_ns);
  if (!row->file)
    row->file = g_strdup("");
  if (!row->function)
    row->function = g_strdup("");
  row->hash = 1000003 * g_str_hash(row->file) +
              8191 * g_str_hash(row->function) + (guint)row->line;
  struct shard *shard = &merger->shard[row->hash % SHARDS];

  g_mutex_lock(&shard->lock);
  struct adapt_merged *site = g_hash_table_lookup(shard->entries, row);
  if (!site) {
    site = new_site(row);
    g_hash_table_add(shard->entries, site);
  }
  choose_account(site, row);
  add_amounts(site->row.total, row->total);
  add_bands(&site->row, row);
  site->stock_ns = adapt_sum(site->stock_ns, stock_ns);
  site->estimated |= estimated;
  g_mutex_unlock(&shard->lock);

  adapt_clear_row(row);
  return site;
}

static void prefetch(const void *start, size_t size) {
  for (size_t at = 0; at < size; at += CACHE_LINE)
    __builtin_prefetch((const char *)start + at, 1);
}

void adapt_merge_steps(struct adapt_merger *merger,
                       const struct adapt_site_steps *list, size_t count,
                       unsigned log_step) {
  enum { AHEAD = 4 };
  for (size_t i = 0; i < count; i++) {
    if (i + AHEAD < count)
      prefetch(list[i + AHEAD].site, sizeof *list->site);
    struct adapt_merged *site = list[i].site;
    GMutex *lock = &merger->shard[hash_of(site) % SHARDS].lock;
    g_mutex_lock(lock);
    site->has_timeline = true;
    adapt_add_steps(&site->timeline, &list[i].steps, log_step);
    g_mutex_unlock(lock);
  }
}

static int by_falling_time(const void *left, const void *right) {
  const struct adapt_site_row *a = &(*(struct adapt_merged *const *)left)->row;
  const struct adapt_site_row *b = &(*(struct adapt_merged *const *)right)->row;
  ADAPT_ORDER_BY(
      adapt_compare(adapt_both(b->total).ns, adapt_both(a->total).ns));
  return by_place(a, b);
}

GPtrArray *adapt_merged_sites(const struct adapt_merger *merger,
                              const struct adapt_site_kind *kind) {
  GPtrArray *sites = g_ptr_array_new();
  for (int i = 0; i < SHARDS; i++) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, merger->shard[i].entries);
    for (void *site; g_hash_table_iter_next(&iterator, &site, nullptr);)
      if (((struct adapt_merged *)site)->row.kind == kind)
        g_ptr_array_add(sites, site);
  }
  g_ptr_array_sort(sites, by_falling_time);
  return sites;
}
