// The runtime's files, for Runtime.cpp. The build defines RUNTIME_FOLDER.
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
