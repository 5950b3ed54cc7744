#include "tools/report/report.h"

#include "runtime/atomic_file.h"
#include "tools/command.h"
#include "tools/report/page.h"
#include "tools/report/terminal.h"
#include "tools/report/wording.h"

#include <errno.h>
#include <error.h>
#include <unistd.h>

enum { HTML = 256, ROWS, CHARTS };
enum { TERMINAL_ROWS = 25, PAGE_ROWS = 1000, USUAL_CHARTS = 24 };

struct request {
  const char *page;
  size_t rows, charts; // no rows for the default
  GPtrArray *paths;
};

static error_t parse(int key, char *text, struct argp_state *state) {
  struct request *request = state->input;
  switch (key) {
  case HTML:
    // As in `adapt report --html run.*.json`.
    if (!*text || (!adapt_is_stream(text) && strcmp(text, "-") != 0 &&
                   adapt_looks_like_input(text)))
      argp_error(state,
                 "--html: '%s' %s; name the page to write, as in "
                 "--html=report.html",
                 adapt_visible("%s", text),
                 *text ? "looks like an input" : "is empty");
    request->page = text;
    return 0;
  case ROWS:
    request->rows =
        strcmp(text, "all") == 0
            ? SIZE_MAX
            : adapt_whole_argument(state, "--rows", text, 1, UINT32_MAX);
    return 0;
  case CHARTS:
    request->charts = adapt_whole_argument(state, "--charts", text, 1, 10000);
    return 0;
  case ARGP_KEY_ARG:
    g_ptr_array_add(request->paths, text);
    return 0;
  case ARGP_KEY_NO_ARGS:
    argp_error(state, "missing FILE");
    return 0;
  default:
    return ARGP_ERR_UNKNOWN;
  }
}

// The page is complete before the old file is touched.
static bool save_page(const struct request *request,
                      const struct adapt_findings *findings,
                      struct adapt_tables tables) {
  char *text = nullptr;
  size_t size = 0;
  FILE *out = open_memstream(&text, &size);
  if (out)
    adapt_write_page(out, findings, tables, request->charts);
  bool whole = out && !ferror(out);
  bool saved = out && fclose(out) == 0 && whole &&
               adapt_replace_file(request->page, text, size);
  int cause = errno;
  if (!saved && cause != EPIPE) {
    g_autofree char *name = adapt_visible("%s", request->page);
    error(0, cause, "cannot write %s", name);
  }
  free(text);
  return saved;
}

static size_t rows_of(const struct request *request) {
  if (request->rows)
    return request->rows;
  if (request->page)
    return PAGE_ROWS;
  return isatty(STDOUT_FILENO) ? TERMINAL_ROWS : SIZE_MAX;
}

int adapt_report(int argc, char **argv) {
  static const struct argp_option options[] = {
      {"html", HTML, "PAGE", 0,
       "Write one self-contained page with charts, in place of the tables; - "
       "is standard output",
       0},
      {"rows", ROWS, "N", 0,
       "Rows of each table, or 'all' (default: 25 on a terminal, 1000 on a "
       "page, otherwise all)",
       0},
      {"charts", CHARTS, "N", 0,
       "The costliest sites of each kind that the page draws (default: 24)", 0},
      {0},
  };
  static const struct argp argp = {
      .options = options,
      .parser = parse,
      .args_doc = "FILE...",
      .doc = "Show where the time went, what Adapt decided, and what stood in "
             "its way.\v"
             "A FILE is a report (ADAPT_REPORT=PATH), an optimisation record "
             "(-fsave-optimization-record) or a machine file (adapt "
             "calibrate); - is standard input. The reports of several "
             "processes are merged. Time saved is an estimate against a stock "
             "build."};
  static struct adapt_findings findings;
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  struct request request = {.charts = USUAL_CHARTS, .paths = paths};
  adapt_parse_arguments(&argp, argc, argv, &request);
  if (!adapt_read_findings(&findings, (char **)paths->pdata, paths->len))
    return EXIT_FAILURE;

  struct adapt_tables tables = adapt_make_tables(&findings, rows_of(&request));
  bool done = true;
  if (!request.page)
    adapt_print_tables(tables);
  else if (strcmp(request.page, "-") == 0)
    adapt_write_page(stdout, &findings, tables, request.charts);
  else
    done = save_page(&request, &findings, tables);
  adapt_free_tables(tables);
  return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
