#include "tools/report/tables.h"

#include "tools/report/decisions.h"
#include "tools/report/machine.h"
#include "tools/report/summary.h"
#include "tools/report/wording.h"

struct builder {
  struct adapt_table table;
  size_t most_lines, offered;
};

static void clear_line(void *pointer) {
  struct adapt_table_line *line = pointer;
  g_free(line->name);
  for (int i = 0; i < ADAPT_MOST_CELLS; i++)
    g_free(line->cell[i]);
  for (int i = 0; i < ADAPT_MOST_DETAILS; i++)
    g_free(line->detail[i]);
}

static void clear_table(void *pointer) {
  struct adapt_table *table = pointer;
  g_array_unref(table->lines);
  g_ptr_array_unref(table->notes);
}

static struct builder start(struct adapt_table table, size_t most_lines) {
  table.lines = g_array_new(false, false, sizeof(struct adapt_table_line));
  g_array_set_clear_func(table.lines, clear_line);
  table.notes = g_ptr_array_new_with_free_func(g_free);
  return (struct builder){table, most_lines, 0};
}

// Counts the line, even if there is no room.
static bool has_room(struct builder *builder) {
  return builder->offered++ < builder->most_lines;
}

static void add(struct builder *builder, struct adapt_table_line line) {
  g_array_append_val(builder->table.lines, line);
}

static void note(struct builder *builder, char *text) {
  g_ptr_array_add(builder->table.notes, text);
}

static void finish(struct builder *builder, GArray *tables) {
  size_t omitted = builder->offered - builder->table.lines->len;
  if (omitted)
    g_ptr_array_insert(builder->table.notes, 0,
                       g_strdup_printf("%s more; --rows=all shows them.",
                                       adapt_count(omitted).text));
  if (builder->offered)
    g_array_append_val(tables, builder->table);
  else
    clear_table(&builder->table);
}

static char *cell(struct adapt_words words) { return g_strdup(words.text); }

static char *name_of(const struct adapt_site_row *row) {
  return adapt_place(row->file, row->line, row->function);
}

static char *time_of(const struct adapt_site_row *row) {
  return cell(adapt_duration((double)adapt_both(row->total).ns));
}

static char *share_of(const struct adapt_site_row *row, int version) {
  return cell(
      adapt_share(row->total[version].count, adapt_both(row->total).count));
}

static char *saving_of(const struct adapt_merged *site) {
  return site->estimated ? cell(adapt_duration(adapt_saved_ns(site)))
                         : g_strdup("?");
}

static void add_sites(GArray *tables, const struct adapt_site_kind *kind,
                      const GPtrArray *sites, size_t most_lines) {
  struct builder builder =
      start((struct adapt_table){.title = kind->title,
                                 .subject = kind->noun,
                                 .heading = {"time", kind->trait, kind->counted,
                                             kind->version_name[ADAPT_FIRST],
                                             kind->version_name[ADAPT_SECOND],
                                             "switches at", "est. saved"},
                                 .detail = {"why"}},
            most_lines);
  bool all_estimated = true;
  for (guint i = 0; i < sites->len; i++) {
    const struct adapt_merged *site = sites->pdata[i];
    const struct adapt_site_row *row = &site->row;
    all_estimated &= site->estimated;
    if (!has_room(&builder))
      continue;
    g_autofree char *trait = kind->describe_trait(row);
    const char *reason = row->account.reason;
    add(&builder, (struct adapt_table_line){
                      name_of(row),
                      {time_of(row), adapt_visible("%s", trait),
                       cell(adapt_count(adapt_both(row->total).count)),
                       share_of(row, ADAPT_FIRST), share_of(row, ADAPT_SECOND),
                       cell(adapt_switch_size(row)), saving_of(site)},
                      {reason ? adapt_visible("%s", reason) : nullptr}});
  }
  if (!all_estimated)
    note(&builder, g_strdup("?: no estimate, as the report has no sizes or too "
                            "little to compare."));
  finish(&builder, tables);
}

static void add_unhelped(GArray *tables, const struct adapt_site_kind *kind,
                         const GPtrArray *sites, size_t most_lines) {
  struct builder builder =
      start((struct adapt_table){.title = kind->unhelped,
                                 .subject = kind->noun,
                                 .heading = {"time", "entries", "per entry"},
                                 .detail = {"cause", "fix"}},
            most_lines);
  for (guint i = 0; i < sites->len; i++) {
    const struct adapt_site_row *row =
        &((const struct adapt_merged *)sites->pdata[i])->row;
    struct adapt_remedy remedy;
    if (!kind->find_remedy(row, &remedy) || !has_room(&builder))
      continue;
    struct adapt_amount all = adapt_both(row->total);
    add(&builder,
        (struct adapt_table_line){
            name_of(row),
            {time_of(row), cell(adapt_count(all.count)),
             cell(adapt_duration(adapt_mean_ns(all)))},
            {remedy.name ? adapt_visible("%s [%s]", remedy.cause, remedy.name)
                         : adapt_visible("%s", remedy.cause),
             adapt_visible("%s", remedy.fix)}});
  }
  finish(&builder, tables);
}

static void add_decisions(GArray *tables, const GPtrArray *decisions,
                          size_t most_lines) {
  struct builder builder = start(
      (struct adapt_table){
          .title = "Loop decisions",
          .subject = "loop",
          .heading = {"decision", "applied", "time",
                      adapt_kinds[ADAPT_LOOPS].version_name[ADAPT_SECOND],
                      "est. saved"},
          .detail = {"remark"}},
      most_lines);
  for (guint i = 0; i < decisions->len; i++) {
    const struct adapt_decision *at = decisions->pdata[i];
    const struct adapt_merged *loop = at->loop;
    if (has_room(&builder))
      add(&builder,
          (struct adapt_table_line){
              adapt_place(at->file, at->line, at->function),
              {adapt_visible("%s", at->name),
               g_strdup(at->applied ? "yes" : "no"),
               loop ? time_of(&loop->row) : g_strdup("-"),
               loop ? share_of(&loop->row, ADAPT_SECOND) : g_strdup("-"),
               loop ? saving_of(loop) : g_strdup("-")},
              {adapt_visible("%s", at->message)}});
  }
  finish(&builder, tables);
}

static char *window_of(struct adapt_thresholds window) {
  return window.high ? g_strdup_printf("%s-%s", adapt_count(window.low).text,
                                       adapt_count(window.high).text)
                     : g_strdup("-");
}

static void add_teams(GArray *tables, const GArray *machines) {
  struct builder builder = start(
      (struct adapt_table){.title = "Calibrated teams",
                           .subject = "machine",
                           .heading = {"threads", "fork", "static threshold",
                                       "T_L-T_H in ns", "T_L-T_H in events"}},
      SIZE_MAX);
  for (guint i = 0; i < machines->len; i++) {
    const struct adapt_machine_file *machine =
        &g_array_index(machines, struct adapt_machine_file, i);
    for (guint t = 0;
         machine->teams && t < machine->teams->len && has_room(&builder); t++) {
      const struct adapt_team_costs *costs =
          &g_array_index(machine->teams, struct adapt_calibrated_team, t).costs;
      add(&builder,
          (struct adapt_table_line){
              .name = adapt_visible("%s", adapt_machine_name(machine)),
              .cell = {cell(adapt_count(costs->threads)),
                       cell(adapt_duration((double)costs->fork_ns)),
                       cell(adapt_count(costs->static_work)),
                       window_of(costs->window[ADAPT_CPU_TIME]),
                       window_of(costs->window[ADAPT_EVENTS])}});
    }
  }
  finish(&builder, tables);
}

struct adapt_tables adapt_make_tables(const struct adapt_findings *findings,
                                      size_t most_lines) {
  GArray *tables = g_array_new(false, false, sizeof(struct adapt_table));
  g_array_set_clear_func(tables, clear_table);
  for (int kind = 0; kind < ADAPT_KINDS; kind++)
    add_sites(tables, &adapt_kinds[kind], findings->sites[kind], most_lines);
  for (int kind = 0; kind < ADAPT_KINDS; kind++)
    if (adapt_kinds[kind].unhelped)
      add_unhelped(tables, &adapt_kinds[kind], findings->sites[kind],
                   most_lines);
  add_decisions(tables, findings->decisions, most_lines);
  add_teams(tables, findings->machines);
  return (struct adapt_tables){adapt_summarise(findings), tables};
}

void adapt_free_tables(struct adapt_tables tables) {
  g_ptr_array_unref(tables.summary);
  g_array_unref(tables.tables);
}
