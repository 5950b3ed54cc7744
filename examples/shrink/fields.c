#include "fields.h"

#include "../hybrid/allocate.h"
#include "graph.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

// Only the pages that a line reaches take memory.
enum { LONGEST_LINE = 32 << 20 };

struct text text_open(const char *path) {
  bool piped = !strcmp(path, "-");
  FILE *file = piped ? stdin : fopen(path, "rb");
  if (!file)
    err(EXIT_FAILURE, "cannot open %s", path);
  return (struct text){.file = file,
                       .name = piped ? "standard input" : path,
                       .line = allocate(LONGEST_LINE + 1, 1),
                       .fields =
                           (char **)allocate(MOST_DIMENSIONS, sizeof(char *))};
}

void text_close(struct text *text) {
  fclose(text->file);
  free(text->line);
  free((void *)text->fields);
}

void text_reject(const struct text *text, const char *format, ...) {
  char message[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  // A file's bytes must not steer the terminal.
  for (char *at = message; *at; at++)
    if (!isprint((unsigned char)*at))
      *at = '?';
  errx(EXIT_FAILURE, "%s, line %ld: %s", text->name, text->line_number,
       message);
}

bool text_next_line(struct text *text) {
  text->line_number++;
  size_t length = 0;
  int byte = 0;
  while ((byte = getc(text->file)) != EOF && byte != '\n' && byte != '\r') {
    if (!byte)
      text_reject(text, "a zero byte, as in UTF-16 or a binary file; save the "
                        "points as UTF-8 text");
    if (length == LONGEST_LINE)
      text_reject(text, "longer than %d MiB", LONGEST_LINE >> 20);
    text->line[length++] = (char)byte;
    if (length == 3 && !memcmp(text->line, "\xef\xbb\xbf", 3))
      length = 0;
  }
  if (byte == '\r') {
    int next = getc(text->file);
    if (next != '\n' && next != EOF)
      ungetc(next, text->file);
  }
  if (ferror(text->file))
    err(EXIT_FAILURE, "cannot read %s", text->name);
  while (length && isblank((unsigned char)text->line[length - 1]))
    length--;
  text->line[length] = '\0';
  return byte != EOF || length;
}

char text_find_delimiter(const struct text *text) {
  const char *start = text->line + strspn(text->line, " \t");
  for (const char *delimiter = "\t;,"; *delimiter; delimiter++) {
    bool quoted = false;
    for (const char *at = start; *at; at++) {
      quoted ^= *at == '"';
      if (!quoted && *at == *delimiter)
        return *delimiter;
    }
  }
  return ' ';
}

void text_split(struct text *text, char delimiter) {
  const char *blanks = delimiter == '\t' ? " " : " \t";
  const char *stops = delimiter == ' ' ? blanks : (char[]){delimiter, '\0'};
  text->field_count = 0;
  char *at = text->line;
  for (int count = 1; *at; count++) {
    if (count > MOST_DIMENSIONS)
      text_reject(text, "more than %d fields", MOST_DIMENSIONS);
    at += strspn(at, blanks);
    char *field = at, *end = at;
    bool quoted = false, quotable = *at == '"';
    for (; *at && (quoted || !strchr(stops, *at)); at++)
      if (quotable && *at == '"')
        quoted = !quoted;
      else
        *end++ = *at;
    if (quoted)
      text_reject(text, "field %d lacks its closing quote", count);
    at += *at != '\0';
    while (end > field && isblank((unsigned char)end[-1]))
      end--;
    *end = '\0';
    text->fields[count - 1] = field + strspn(field, " \t");
    if (end > field)
      text->field_count = count;
  }
}
