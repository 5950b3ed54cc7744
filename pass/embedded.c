// The build defines ADAPT_VERSION, and the folder to embed from.
#include "pass/embedded.h"

const char adapt_runtime_version[] = ADAPT_VERSION;

alignas(8) static const unsigned char LoopsBitcode[] = {
#embed "loops.bc"
};
const struct adapt_file adapt_loops_bitcode = {LoopsBitcode,
                                               sizeof LoopsBitcode};

alignas(8) static const unsigned char LoopsObject[] = {
#embed "loops.o"
};
const struct adapt_file adapt_loops_object = {LoopsObject, sizeof LoopsObject};

alignas(8) static const unsigned char RegionsBitcode[] = {
#embed "regions.bc"
};
const struct adapt_file adapt_regions_bitcode = {RegionsBitcode,
                                                 sizeof RegionsBitcode};

alignas(8) static const unsigned char RegionsObject[] = {
#embed "regions.o"
};
const struct adapt_file adapt_regions_object = {RegionsObject,
                                                sizeof RegionsObject};
