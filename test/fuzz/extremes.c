// Changing bytes seldom turns one number into a very different one, and mostly
// breaks the syntax around it. So half the mutations swap a number instead.
#include <ctype.h>
#include <stdint.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room,
                               unsigned seed) {
  static const char *const extremes[] = {"0",
                                         "-0",
                                         "1",
                                         "-1",
                                         "2",
                                         "255",
                                         "256",
                                         "65536",
                                         "2147483648",
                                         "4294967295",
                                         "4294967296",
                                         "10000000000",
                                         "9223372036854775807",
                                         "9223372036854775808",
                                         "18446744073709551615",
                                         "18446744073709551616",
                                         "1e-320",
                                         "1e-9",
                                         "1e999",
                                         "null"};
  enum { COUNT = sizeof extremes / sizeof *extremes };
  const char *number = extremes[seed / 2 % COUNT];
  size_t length = strlen(number), start = seed / 2 / COUNT % (size + 1);
  while (start < size && !isdigit(data[start]))
    start++;
  if (seed % 2 || start == size || size + length > room)
    return LLVMFuzzerMutate(data, size, room);
  size_t end = start;
  while (start && (isdigit(data[start - 1]) || data[start - 1] == '.'))
    start--;
  while (end < size && (isdigit(data[end]) || data[end] == '.'))
    end++;
  memmove(data + start + length, data + end, size - end);
  for (size_t i = 0; i < length; i++)
    data[start + i] = (uint8_t)number[i];
  return start + length + size - end;
}
