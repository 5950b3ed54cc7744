// Clusters points by single linkage on the host and every device; see
// docs/examples.md.
#include "../hybrid/generate.h"
#include "../hybrid/options.h"
#include "read.h"
#include "shrink.h"

#include <limits.h>
#include <string.h>

static const char usage[] =
    "usage: shrink [OPTIONS] FILE\n"
    "       shrink [OPTIONS] --generate N\n"
    "Clusters points by single linkage, and prints SciPy's linkage matrix.\n"
    "FILE has one point to a line; - is standard input.\n"
    "  --subsets K      split the points into K subsets (default: chosen)\n"
    "  --columns A-B    take coordinates from these fields, counted from 1\n"
    "  --skip N         leave out the first N lines\n"
    "  --delimiter C    the character between fields (default: found out)\n"
    "  --generate N     cluster N generated points\n"
    "  --dimensions N   coordinates of a generated point (default: 3)\n";

struct request {
  struct common_options common;
  struct dialect dialect;
  int subsets, generated, dimensions;
};

static void parse_columns(char *text, struct dialect *dialect) {
  int first = whole_number("the first of --columns", strsep(&text, "-"), 1,
                           MOST_DIMENSIONS);
  dialect->first_column = first;
  dialect->last_column =
      text ? whole_number("the last of --columns", text, first, MOST_DIMENSIONS)
           : first;
}

static char parse_delimiter(const char *text) {
  if (!strcmp(text, "\\t"))
    return '\t';
  if (strlen(text) != 1 || !strchr(",;:| \t", *text))
    errx(BAD_USAGE, "--delimiter must be one of , ; : | \\t or a space");
  return *text;
}

static struct request parse_request(int argc, char **argv) {
  static const struct option table[] = {
      {"subsets", required_argument, NULL, 'k'},
      {"columns", required_argument, NULL, 'c'},
      {"skip", required_argument, NULL, 's'},
      {"delimiter", required_argument, NULL, 'd'},
      {"generate", required_argument, NULL, 'g'},
      {"dimensions", required_argument, NULL, 'n'},
      COMMON_OPTIONS};
  struct request request = {.dimensions = 3};
  for (;;)
    switch (next_option(argc, argv, table, usage, &request.common)) {
    case 'k':
      request.subsets = whole_number("--subsets", optarg, 1, INT_MAX);
      break;
    case 'c':
      parse_columns(optarg, &request.dialect);
      break;
    case 's':
      request.dialect.skipped_lines =
          whole_number("--skip", optarg, 0, INT_MAX);
      break;
    case 'd':
      request.dialect.delimiter = parse_delimiter(optarg);
      break;
    case 'g':
      request.generated = whole_number("--generate", optarg, 1, MOST_POINTS);
      break;
    case 'n':
      request.dimensions =
          whole_number("--dimensions", optarg, 1, MOST_DIMENSIONS);
      break;
    default:
      if (argc - optind != (request.generated ? 0 : 1))
        errx(BAD_USAGE, "give either one file or --generate; --help says more");
      return request;
    }
}

// Single linkage by its definition, in quadratic time: each edge in turn is the
// first of all those between the two clusters that it joins, and comes after
// the edge before it. No other spanning tree passes.
static void check(struct points points, const struct forest *tree) {
  if (tree->count != points.count - 1)
    errx(EXIT_FAILURE, "check failed: %d edges for %d points", tree->count,
         points.count);
  struct {
    int cluster, next;
  } *lists = allocate(points.count, sizeof *lists);
  for (int i = 0; i < points.count; i++)
    lists[i].cluster = i, lists[i].next = -1;
  for (int step = 0; step < tree->count; step++) {
    struct edge edge = tree->edges[step];
    int one = lists[edge.from].cluster, other = lists[edge.to].cluster;
    struct edge first =
        edge_between(points.coordinates, points.dimensions, one, other);
    int last = one;
    for (int p = one; p >= 0; last = p, p = lists[p].next)
      for (int q = other; q >= 0; q = lists[q].next) {
        struct edge rival =
            edge_between(points.coordinates, points.dimensions, p, q);
        if (edge_before(rival, first))
          first = rival;
      }
    if (one == other || edge_before(first, edge) || edge_before(edge, first) ||
        (step && !edge_before(tree->edges[step - 1], edge)))
      errx(EXIT_FAILURE, "check failed: row %d is not the closest pair", step);
    for (int q = other; q >= 0; q = lists[q].next)
      lists[q].cluster = one;
    lists[last].next = other;
  }
  warnx("check passed: every row joins the two closest clusters");
  free(lists);
}

int main(int argc, char **argv) {
  struct request request = parse_request(argc, argv);
  struct points points = {NULL, request.generated, request.dimensions};
  if (request.generated)
    points.coordinates = generate((size_t)points.count * points.dimensions,
                                  &request.common.seed);
  else
    points = read_points(argv[optind], request.dialect);

  struct forest tree = shrink(points, request.subsets);
  forest_write_linkage(&tree, stdout);
  if (fflush(stdout) || ferror(stdout))
    err(EXIT_FAILURE, "cannot write the result");
  if (request.common.check)
    check(points, &tree);
  forest_free(&tree);
  free(points.coordinates);
  return EXIT_SUCCESS;
}
