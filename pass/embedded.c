// The runtime's version and files, for Runtime.cpp. The build defines
// ADAPT_VERSION and RUNTIME_FOLDER.
// NOLINTNEXTLINE(readability-identifier-naming)
const char adapt_runtime_version[] = ADAPT_VERSION;

#define EMBED(name, file)                                                      \
  __asm__(".pushsection .rodata\n"                                             \
          ".globl " #name "\n"                                                 \
          ".hidden " #name "\n"                                                \
          ".balign 8\n" #name ": .quad 2f - 1f\n"                              \
          "1: .incbin \"" RUNTIME_FOLDER "/" file "\"\n"                       \
          "2: .popsection")

EMBED(adapt_loops_bitcode, "loops.bc");
EMBED(adapt_loops_object, "loops.o");
EMBED(adapt_regions_bitcode, "regions.bc");
EMBED(adapt_regions_object, "regions.o");
