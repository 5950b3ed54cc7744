#include "runtime/report.h"

#include "runtime/atomic_file.h"
#include "runtime/libc.h"
#include "runtime/rows.h"

// Before the extension, if the file's name has one.
static void insert_tag(struct adapt_text *path, const struct adapt_text *tag) {
  size_t dot = path->size;
  for (size_t at = path->size - 1; path->bytes[at] != '/' && dot == path->size;
       at--)
    if (path->bytes[at] == '.' && path->bytes[at - 1] != '/')
      dot = at;
  struct adapt_text tagged = {0};
  adapt_print(&tagged, "%.*s%s%s", (int)dot, path->bytes, tag->bytes,
              path->bytes + dot);
  free(path->bytes);
  *path = tagged;
}

bool adapt_reports_to_file(const char *destination) {
  return strcmp(destination, "-") != 0 && !adapt_is_stream(destination);
}

static bool deliver(const struct adapt_text *text,
                    const struct adapt_journal *journal, long rank) {
  const char *destination = journal->destination;
  if (strcmp(destination, "-") == 0)
    return adapt_write_to_stderr(text);
  struct adapt_text path = {0}, tag = {0};
  if (journal->after_other_version)
    adapt_print(&tag, "." ADAPT_VERSION);
  if (rank >= 0 && !strstr(destination, "%p"))
    adapt_print(&tag, ".%ld", rank);
  if (*destination != '/')
    adapt_print(&path, "%s/", journal->directory);
  for (const char *at; (at = strstr(destination, "%p")); destination = at + 2)
    adapt_print(&path, "%.*s%d", (int)(at - destination), destination,
                getpid());
  adapt_print(&path, "%s", destination);
  if (tag.size && !path.failed && !adapt_is_stream(path.bytes))
    insert_tag(&path, &tag);
  bool written = !path.failed && !tag.failed &&
                 adapt_replace_file(path.bytes, text->bytes, text->size);
  free(tag.bytes);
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
  if (text.failed || !deliver(&text, journal, rows.rank)) {
    adapt_print(&complaint, "adapt: cannot write ADAPT_REPORT=%s: %m\n",
                destination);
    adapt_write_to_stderr(&complaint);
  }
  free(complaint.bytes);
  free(text.bytes);
  free(rows.row);
}
