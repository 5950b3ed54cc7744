// A point's number is its place in the file, so a line that cannot be read is
// an error: passing over it would renumber the rest.
#include "read.h"

#include "../hybrid/allocate.h"
#include "fields.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

struct reader {
  struct text text;
  struct dialect dialect;
  struct points points;
  size_t capacity;
  // The header, or else the first point, sets the number of fields.
  long first_line;
  int field_count;
  // The last lines with a decimal point and with a decimal comma.
  long point_line, comma_line;
  bool comma_is_decimal;
};

static bool could_be_thousands(const char *field, const char *comma) {
  field += strspn(field, "+-");
  return *field != '0' && comma > field && comma - field <= 3 &&
         strlen(comma) == 4;
}

static double parse_number(struct reader *reader, int column) {
  const struct text *text = &reader->text;
  char *field = text->fields[column - 1], *end = NULL;
  if (!*field)
    text_reject(text, "field %d is empty", column);
  char *comma = strchr(field, ',');
  if (comma)
    *comma = '.';
  double value = strtod(field, &end);
  if (comma)
    *comma = ',';
  if (*end)
    text_reject(text, "field %d, '%.40s', is not a number%s", column, field,
                reader->points.count ? ""
                                     : "; --skip leaves out lines at the top, "
                                       "and --columns leaves out labels");
  if (!(fabs(value) <= LARGEST_COORDINATE))
    text_reject(text, "field %d, '%.40s', is not a number from %g to %g",
                column, field, -LARGEST_COORDINATE, LARGEST_COORDINATE);

  if (comma) {
    reader->comma_line = text->line_number;
    reader->comma_is_decimal |= !could_be_thousands(field, comma);
  } else if (strchr(field, '.')) {
    reader->point_line = text->line_number;
  }
  if (reader->comma_line && reader->point_line)
    text_reject(text,
                "field %d, '%.40s', has another decimal mark than line %ld; "
                "use one mark, and none between thousands",
                column, field, comma ? reader->point_line : reader->comma_line);
  return value;
}

static int last_column(const struct reader *reader) {
  int last = reader->dialect.last_column;
  return last ? last : reader->text.field_count;
}

static bool looks_numeric(const char *field) {
  char *end = NULL;
  strtod(field, &end);
  return (*field && !*end) ||
         isdigit((unsigned char)field[strspn(field, "+-.,")]);
}

static bool is_header(const struct reader *reader) {
  for (int column = reader->dialect.first_column; column <= last_column(reader);
       column++)
    if (looks_numeric(reader->text.fields[column - 1]))
      return false;
  return true;
}

static void add_point(struct reader *reader) {
  struct points *points = &reader->points;
  if (points->count == MOST_POINTS)
    text_reject(&reader->text, "more than %d points", MOST_POINTS);
  int first = reader->dialect.first_column;
  points->dimensions = last_column(reader) - first + 1;
  size_t used = (size_t)points->count * points->dimensions;
  if (used + points->dimensions > reader->capacity) {
    reader->capacity = 2 * used + points->dimensions;
    points->coordinates =
        reallocate(points->coordinates, reader->capacity, sizeof(double));
  }
  for (int i = 0; i < points->dimensions; i++)
    points->coordinates[used + i] = parse_number(reader, first + i);
  points->count++;
}

static void read_line(struct reader *reader) {
  struct text *text = &reader->text;
  char delimiter = reader->dialect.delimiter;
  if (!delimiter)
    delimiter = text_find_delimiter(text);
  text_split(text, delimiter);
  if (!text->field_count)
    return;

  if (!reader->first_line) {
    reader->first_line = text->line_number;
    reader->field_count = text->field_count;
    if (last_column(reader) > text->field_count)
      text_reject(text, "--columns asks for field %d of %d",
                  last_column(reader), text->field_count);
    if (is_header(reader)) {
      if (!reader->dialect.last_column && !*text->fields[0])
        text_reject(text, "the first column has no name, like row numbers; "
                          "choose the coordinates with --columns");
      return;
    }
  }
  reader->dialect.delimiter = delimiter;
  if (text->field_count != reader->field_count)
    text_reject(text, "%d field%s, but line %ld has %d%s", text->field_count,
                text->field_count == 1 ? "" : "s", reader->first_line,
                reader->field_count,
                reader->points.count ? "" : "; see --skip and --delimiter");
  add_point(reader);
}

// Spreadsheets write #N/A and the like for a missing value.
static bool is_comment(const char *line) {
  line += strspn(line, " \t");
  return *line == '#' && (!line[1] || isblank((unsigned char)line[1]));
}

struct points read_points(const char *path, struct dialect dialect) {
  if (!dialect.first_column)
    dialect.first_column = 1;
  struct reader reader = {.text = text_open(path), .dialect = dialect};
  struct text *text = &reader.text;
  while (text_next_line(text))
    if (text->line_number > dialect.skipped_lines && !is_comment(text->line))
      read_line(&reader);
  if (!reader.points.count)
    errx(EXIT_FAILURE, "%s has no points", text->name);
  if (reader.comma_line && !reader.comma_is_decimal &&
      reader.dialect.delimiter != ';') {
    text->line_number = reader.comma_line;
    text_reject(text, "a comma could mark decimals or thousands; use decimal "
                      "points, or semicolons between the fields");
  }
  text_close(text);
  return reader.points;
}
