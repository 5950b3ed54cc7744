// Turns an object file into assembler directives that reproduce it inside
// another one. Assembling those takes a hundredth of the time of generating the
// same code from IR.
#ifndef ADAPT_PASS_OBJECTTEXT_H
#define ADAPT_PASS_OBJECTTEXT_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <string>

namespace adapt {

/// The name that a symbol of the object is to have.
using Renamer = llvm::function_ref<std::string(llvm::StringRef, bool Defined)>;

/// Object is x86-64 ELF without section groups. Its sections go into the comdat
/// Group, which is one of its global symbols; those become weak and hidden.
std::string objectAsText(llvm::MemoryBufferRef Object, llvm::StringRef Group,
                         Renamer Rename);

} // namespace adapt

#endif
