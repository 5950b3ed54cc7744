// Finds the process's journal when no loaded copy of the runtime knows of it,
// as after the only library with one has been unloaded.
//
// Keeping that library loaded would keep its variables too, and children would
// see an environment variable. So a bookmark is an empty mapping, whose name in
// /proc/self/maps has the runtime's version and the journal's address.
#ifndef ADAPT_BOOKMARK_H
#define ADAPT_BOOKMARK_H

struct adapt_journal;

struct adapt_bookmarks {
  struct adapt_journal *found; // this version's, or null
  bool of_other_versions;
};

void adapt_leave_bookmark(const struct adapt_journal *journal);

// Those that `fits` refuses are passed over.
struct adapt_bookmarks
adapt_read_bookmarks(bool (*fits)(const struct adapt_journal *));

#endif
