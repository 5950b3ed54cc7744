#include "tools/report/summary.h"

#include "tools/report/documents.h"
#include "tools/report/wording.h"

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

static void append_distinct(GString *text, const char *label,
                            GHashTable *values) {
  GList *sorted =
      g_list_sort(g_hash_table_get_keys(values), (GCompareFunc)strcmp);
  for (const GList *at = sorted; at; at = at->next)
    g_string_append_printf(text, "%s%s", at->prev ? " and " : label,
                           (const char *)at->data);
  g_list_free(sorted);
}

static char *describe_processes(const GArray *processes) {
  g_autoptr(GHashTable) policies = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) counters = g_hash_table_new(g_str_hash, g_str_equal);
  uint64_t longest = 0;
  for (guint i = 0; i < processes->len; i++) {
    const struct adapt_process_facts *process =
        &g_array_index(processes, struct adapt_process_facts, i);
    longest = adapt_most(longest, process->ns);
    if (process->policy)
      g_hash_table_add(policies, process->policy);
    if (process->counter)
      g_hash_table_add(counters, process->counter);
  }
  bool several = processes->len > 1;
  g_autoptr(GString) text = g_string_new(adapt_count(processes->len).text);
  g_string_append(text, several ? " processes" : " process");
  if (longest)
    g_string_append_printf(text, " of %s%s", several ? "up to " : "",
                           adapt_duration((double)longest).text);
  append_distinct(text, ", policy ", policies);
  append_distinct(text, ", counting ", counters);
  return adapt_visible("%s.%s", text->str,
                       several ? " Times and counts are their sums." : "");
}

static char *describe_sites(const GPtrArray *sites,
                            const struct adapt_site_kind *kind) {
  double ns = 0, saved = 0;
  bool estimated = false;
  for (guint i = 0; i < sites->len; i++) {
    const struct adapt_merged *site = sites->pdata[i];
    ns += (double)adapt_both(site->row.total).ns;
    saved += adapt_saved_ns(site);
    estimated |= site->estimated && site->row.bands;
  }
  g_autofree char *saving = g_strdup_printf(
      "; an estimated %s %s against a stock build",
      adapt_duration(ABS(saved)).text, saved < 0 ? "lost" : "saved");
  return g_strdup_printf("%s %s%s took %s%s.", adapt_count(sites->len).text,
                         kind->noun, plural(sites->len),
                         adapt_duration(ns).text,
                         estimated && saved != 0 ? saving : "");
}

GPtrArray *adapt_summarise(const struct adapt_findings *findings) {
  GPtrArray *summary = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(summary,
                  findings->processes->len
                      ? describe_processes(findings->processes)
                      : g_strdup("No report is among the files. Run the "
                                 "program with ADAPT_REPORT=PATH to get one."));
  for (int kind = 0; kind < ADAPT_KINDS; kind++)
    if (findings->sites[kind]->len)
      g_ptr_array_add(
          summary, describe_sites(findings->sites[kind], &adapt_kinds[kind]));
  if (findings->processes->len && summary->len == 1)
    g_ptr_array_add(summary,
                    g_strdup("No region, loop or target was entered."));
  size_t decisions = findings->decisions->len, files = findings->record_files;
  if (files)
    g_ptr_array_add(
        summary, g_strdup_printf("%s loop decision%s in %s optimisation "
                                 "record%s.",
                                 adapt_count(decisions).text, plural(decisions),
                                 adapt_count(files).text, plural(files)));
  return summary;
}
