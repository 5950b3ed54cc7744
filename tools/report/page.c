#include "tools/report/page.h"

#include "tools/report/charts.h"
#include "tools/report/markup.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'/>\n"
    "<meta name='viewport' content='width=device-width, initial-scale=1'/>\n"
    "<title>Adapt report</title>\n<style>\n"
    "body{font:14px/1.45 system-ui,sans-serif;color:#1c2026;background:#fff;"
    "max-width:1180px;margin:0 auto;padding:16px 24px 48px}\n"
    "h1{font-size:24px;margin:8px 0}h3{font-size:15px}\n"
    "h2{font-size:18px;margin:32px 0 10px}p{margin:4px 0}\n"
    "nav{margin-top:12px}nav a{color:#0072b2;margin-right:16px;"
    "display:inline-block}\n"
    ".note,.detail{color:#565e69}.note{font-size:13px;margin-top:8px}\n"
    ".rows{max-height:560px;overflow:auto;border:1px solid #dde1e6;"
    "border-radius:6px}\n"
    "table{border-collapse:collapse;width:100%}\n"
    "th,td{padding:4px 10px;text-align:left;vertical-align:top}\n"
    "th{white-space:nowrap}.rows td{border-top:1px solid #eceef1}\n"
    ".rows th{position:sticky;top:0;background:#f1f3f5}\n"
    ".rows tr:hover{background:#f7f9fb}\n"
    ".figure{text-align:right;white-space:nowrap;"
    "font-variant-numeric:tabular-nums}\n"
    ".name,code,figcaption{font:13px/20px ui-monospace,monospace}\n"
    ".name,.detail{overflow-wrap:anywhere;min-width:190px}\n"
    ".charts{display:flex;flex-wrap:wrap;gap:12px;margin-bottom:12px}\n"
    "figure{margin:0;width:380px;max-width:100%;border:1px solid #dde1e6;"
    "border-radius:6px;overflow:hidden}\n"
    "figure>svg{display:block;max-width:100%;height:auto}\n"
    "figcaption{background:#f1f3f5;padding:4px 10px;white-space:nowrap;"
    "overflow:hidden;text-overflow:ellipsis}\n"
    ".timelines td,.timelines th{padding:2px 10px 2px 0}\n"
    ".timelines .name{width:32%}\n"
    ".timelines svg{display:block;width:100%;height:18px;"
    "shape-rendering:crispEdges}\n"
    ".ticks{display:flex;justify-content:space-between;font-weight:400}\n"
    ".key{margin-top:14px;text-align:right;padding-right:10px}\n"
    "i{display:inline-block;width:12px;height:12px;margin:0 5px -1px 12px}\n"
    "i,.timelines svg{background:#eceef1}\n"
    ".first{fill:#d55e00;background:#d55e00}\n"
    ".second{fill:#0072b2;background:#0072b2}\n"
    "@media print{.rows{max-height:none}}\n"
    "</style></head><body>\n<h1>Adapt report</h1>\n";

enum { SIZES, TIMELINES, CALIBRATION, DRAWINGS };

static const char *const drawings[DRAWINGS] = {
    "Time against size", "Decisions over time", "Calibration"};

static void write_element(FILE *out, const char *tag, const char *class_name,
                          const char *text) {
  g_autofree char *escaped = g_markup_escape_text(text ? text : "", -1);
  fprintf(out, "<%s class='%s'>%s</%s>", tag, class_name, escaped, tag);
}

static void write_row(FILE *out, const struct adapt_table *table,
                      const char *name, const char *const *cells,
                      const char *const *details) {
  bool is_heading = cells == table->heading;
  const char *tag = is_heading ? "th" : "td";
  fputs("<tr>", out);
  write_element(out, tag, is_heading ? "" : "name", name);
  for (int i = 0; table->heading[i]; i++)
    write_element(out, tag, "figure", cells[i]);
  for (int i = 0; table->detail[i]; i++)
    write_element(out, tag, is_heading ? "" : "detail", details[i]);
  fputs("</tr>\n", out);
}

static void write_table(FILE *out, const struct adapt_table *table) {
  fputs("<div class='rows' tabindex='0'><table>\n", out);
  write_row(out, table, table->subject, table->heading, table->detail);
  for (guint i = 0; i < table->lines->len; i++) {
    const struct adapt_table_line *line =
        &g_array_index(table->lines, struct adapt_table_line, i);
    write_row(out, table, line->name, (const char *const *)line->cell,
              (const char *const *)line->detail);
  }
  fputs("</table></div>\n", out);
  for (guint i = 0; i < table->notes->len; i++)
    write_element(out, "p", "note", table->notes->pdata[i]);
}

// The sections are the tables, and then the drawings.
static const char *title_of(const GArray *tables, guint section) {
  return section < tables->len
             ? g_array_index(tables, struct adapt_table, section).title
             : drawings[section - tables->len];
}

static void start_section(FILE *out, const GArray *tables, guint section) {
  fprintf(out, "\n<h2 id='s%u'>%s</h2>\n", section, title_of(tables, section));
}

void adapt_write_page(FILE *out, const struct adapt_findings *findings,
                      struct adapt_tables tables, size_t most_charts) {
  guint count = tables.tables->len;
  fputs(head, out);
  for (guint i = 0; i < tables.summary->len; i++)
    ADAPT_MARKUP(out, "<p>%s</p>\n", (const char *)tables.summary->pdata[i]);
  fputs("<nav>", out);
  for (guint i = 0; i < count + DRAWINGS; i++)
    fprintf(out, "<a href='#s%u'>%s</a>", i, title_of(tables.tables, i));
  fputs("</nav>", out);
  for (guint i = 0; i < count; i++) {
    start_section(out, tables.tables, i);
    write_table(out, &g_array_index(tables.tables, struct adapt_table, i));
  }
  start_section(out, tables.tables, count + SIZES);
  adapt_draw_sizes(out, findings, most_charts);
  start_section(out, tables.tables, count + TIMELINES);
  adapt_draw_timelines(out, findings, most_charts);
  start_section(out, tables.tables, count + CALIBRATION);
  adapt_draw_calibration(out, findings);
  fputs("</body></html>\n", out);
}
