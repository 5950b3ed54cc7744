// Names of files and functions, fit for remarks and for the report.
#ifndef ADAPT_PASS_SOURCENAMES_H
#define ADAPT_PASS_SOURCENAMES_H

#include "llvm/IR/DebugLoc.h"

#include <string>

namespace adapt {

/// A file name can be any bytes; JSON cannot.
std::string validText(llvm::StringRef Text);

/// A function's name as the user wrote it.
std::string sourceName(llvm::StringRef Symbol);

/// The symbol of the function that has a target region, and the region's line.
std::pair<llvm::StringRef, unsigned> placeOfKernel(llvm::StringRef Kernel);

/// The module's own file if the location has no line.
std::string sourceFile(const llvm::DebugLoc &Location, const llvm::Module &M);

} // namespace adapt

#endif
