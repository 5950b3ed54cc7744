// Lines of delimited text, and their fields.
#ifndef SHRINK_FIELDS_H
#define SHRINK_FIELDS_H

#include <stdbool.h>
#include <stdio.h>

struct text {
  FILE *file;
  const char *name;
  long line_number;
  char *line;
  // These point into the line.
  char **fields;
  int field_count;
};

struct text text_open(const char *path);
void text_close(struct text *text);

// Reads a line, and returns false at the end of the file.
bool text_next_line(struct text *text);

// The first of tab, semicolon and comma that the line has outside quotes, or
// else a space, which stands for any run of blanks.
char text_find_delimiter(const struct text *text);

// Cuts the line into fields, without their quotes and surrounding blanks, and
// without the empty ones at the end.
void text_split(struct text *text, char delimiter);

// Ends the program with a message that names the file and the line.
__attribute__((format(printf, 2, 3))) _Noreturn void
text_reject(const struct text *text, const char *format, ...);

#endif
