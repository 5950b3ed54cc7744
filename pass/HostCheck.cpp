// Stops a program of another LLVM version that loads the plugin.
//
// The build makes every reference to LLVM weak, so that the loader gets as far
// as the constructors, and this one runs before those that call into LLVM.
#include "pass/Versions.h"

#include "llvm/Config/llvm-config.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <unistd.h>

namespace adapt {
namespace {

template <class Signature> Signature *hostFunction(const char *Name) {
  return reinterpret_cast<Signature *>(dlsym(RTLD_DEFAULT, Name));
}

/// 0 if a statically linked host has left out the functions that tell.
unsigned hostVersion() {
  unsigned Major = 0;
  if (auto *Numbers = hostFunction<void(unsigned *, unsigned *, unsigned *)>(
          "LLVMGetVersion"))
    Numbers(&Major, nullptr, nullptr);
  // That came with LLVM 16.
  else if (auto *Text = hostFunction<const char *()>(
               "_ZN4llvm16LTOCodeGenerator16getVersionStringEv"))
    Major =
        std::strtoul(Text() + std::strcspn(Text(), "0123456789"), nullptr, 10);
  return Major;
}

[[gnu::constructor(101)]] void checkHost() {
  unsigned Major = hostVersion();
  if (!Major || Major == LLVM_VERSION_MAJOR)
    return;
  std::fprintf(stderr,
               "error: adapt: this plugin needs LLVM %d, but was loaded by "
               "LLVM %u; use clang-%d\n",
               LLVM_VERSION_MAJOR, Major, LLVM_VERSION_MAJOR);
  // Removes half-written outputs. report_fatal_error would too, but clang
  // answers it with a crash dump.
  if (auto *CleanUp =
          hostFunction<void()>("_ZN4llvm3sys20RunInterruptHandlersEv"))
    CleanUp();
  _exit(1);
}

} // namespace
} // namespace adapt
