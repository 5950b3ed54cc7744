#include "pass/SourceNames.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace adapt {

std::string validText(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

// The kernel's name is __omp_offloading_DEVICE_FILE_FUNCTION_lLINE, perhaps
// with _COUNT.
std::pair<StringRef, unsigned> placeOfKernel(StringRef Kernel) {
  Kernel.consume_front("__omp_offloading_");
  auto [Function, Rest] =
      Kernel.split('_').second.split('_').second.rsplit("_l");
  unsigned Line = 0;
  Rest.consumeInteger(10, Line);
  return {Function, Line};
}

std::string sourceName(StringRef Symbol) {
  // The front ends name a body after the function that it came from.
  Symbol = Symbol.split('.').first;
  if (Symbol.starts_with("__omp_offloading_"))
    Symbol = placeOfKernel(Symbol).first;
  std::string Name;
  return validText(nonMicrosoftDemangle(Symbol, Name,
                                        /*CanHaveLeadingDot=*/false,
                                        /*ParseParams=*/false)
                       ? Name
                       : Symbol);
}

std::string sourceFile(const DebugLoc &Location, const Module &M) {
  return validText(Location && Location.getLine()
                       ? Location->getFilename()
                       : StringRef(M.getSourceFileName()));
}

} // namespace adapt
