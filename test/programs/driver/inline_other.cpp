#include "inline.h"

void other(unsigned *data) { Filler(data).fill(3); }
