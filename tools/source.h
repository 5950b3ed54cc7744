// A file or pipe, read piece by piece as UTF-8 without a byte order mark.
#ifndef ADAPT_TOOLS_SOURCE_H
#define ADAPT_TOOLS_SOURCE_H

#include <iconv.h>
#include <stdio.h>

enum { ADAPT_PIECE_BYTES = 1 << 16 };

struct adapt_source {
  const char *piece;
  size_t size; // 0 at the end, or after a failure
  int error;   // an errno; EILSEQ for damaged UTF-16

  FILE *file;
  bool is_utf16;
  iconv_t decoder;
  size_t undecoded;
  char raw[ADAPT_PIECE_BYTES], decoded[2 * ADAPT_PIECE_BYTES];
};

// Reads the first piece. "-" is standard input.
struct adapt_source *adapt_open_source(const char *path);
void adapt_next_piece(struct adapt_source *source);
void adapt_close_source(struct adapt_source *source);

#endif
