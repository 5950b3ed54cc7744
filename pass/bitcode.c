// The runtime, for Runtime.cpp. The build defines RUNTIME_BITCODE as its path.
__asm__(".pushsection .rodata\n"
        ".globl adapt_bitcode, adapt_bitcode_size\n"
        ".hidden adapt_bitcode, adapt_bitcode_size\n"
        ".balign 8\n"
        "adapt_bitcode: .incbin \"" RUNTIME_BITCODE "\"\n"
        "1: .balign 8\n"
        "adapt_bitcode_size: .dc.a 1b - adapt_bitcode\n"
        ".popsection");
