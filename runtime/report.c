#include "runtime/report.h"

#include "runtime/atomic_file.h"
#include "runtime/libc.h"
#include "runtime/rows.h"

// Before the extension, if the file's name has one.
static void insert_rank(struct adapt_text *path, long rank) {
  size_t dot = path->size;
  for (size_t at = path->size - 1; path->bytes[at] != '/' && dot == path->size;
       at--)
    if (path->bytes[at] == '.' && path->bytes[at - 1] != '/')
      dot = at;
  struct adapt_text ranked = {0};
  adapt_print(&ranked, "%.*s.%ld%s", (int)dot, path->bytes, rank,
              path->bytes + dot);
  free(path->bytes);
  *path = ranked;
}

static bool deliver(const struct adapt_text *text, const char *directory,
                    const char *destination, long rank) {
  if (strcmp(destination, "-") == 0)
    return adapt_write_to_stderr(text);
  struct adapt_text path = {0};
  bool by_rank = rank >= 0 && !strstr(destination, "%p");
  if (*destination != '/')
    adapt_print(&path, "%s/", directory);
  for (const char *at; (at = strstr(destination, "%p")); destination = at + 2)
    adapt_print(&path, "%.*s%d", (int)(at - destination), destination,
                getpid());
  adapt_print(&path, "%s", destination);
  if (by_rank && !path.failed && !adapt_is_stream(path.bytes))
    insert_rank(&path, rank);
  bool written =
      !path.failed && adapt_replace_file(path.bytes, text->bytes, text->size);
  free(path.bytes);
  return written;
}

void adapt_write_report(const struct adapt_journal *journal) {
  const char *destination = journal->destination;
  bool table = strcmp(destination, "-") == 0;
  struct adapt_rows rows = adapt_collect_rows(journal);
  if (journal->in_child &&
      (!rows.all || (!table && !strstr(destination, "%p")))) {
    free(rows.row);
    return;
  }
  struct adapt_text text = {.failed = !rows.row}, complaint = {0};
  if (rows.row)
    (table ? adapt_put_table : adapt_put_json)(&text, &rows);
  if (text.failed ||
      !deliver(&text, journal->directory, destination, rows.rank)) {
    adapt_print(&complaint, "adapt: cannot write ADAPT_REPORT=%s: %m\n",
                destination);
    adapt_write_to_stderr(&complaint);
  }
  free(complaint.bytes);
  free(text.bytes);
  free(rows.row);
}
