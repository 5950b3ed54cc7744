# Finds LLVM and its tools, and writes what it found to the file `toolchain` in the build folder, for
# the tests, the benchmarks and the demo.

foreach(language IN ITEMS C CXX)
  if(CMAKE_${language}_COMPILER_ID STREQUAL GNU AND CMAKE_${language}_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "Adapt is built with GCC 16 or with clang, but ${CMAKE_${language}_COMPILER} is "
                        "GCC ${CMAKE_${language}_COMPILER_VERSION}.")
  endif()
endforeach()

# LLVM_DIR or CMAKE_PREFIX_PATH chooses. Otherwise the compiler's own version comes first, since in
# another project it will load the plugin.
set(supported 22 19)
set(hints ${supported})
string(REGEX MATCH "^[0-9]+" own "${CMAKE_C_COMPILER_VERSION}")
if(CMAKE_C_COMPILER_ID STREQUAL Clang AND own IN_LIST supported)
  list(PREPEND hints ${own})
endif()
list(TRANSFORM hints PREPEND /usr/lib/llvm-)
find_package(LLVM REQUIRED CONFIG HINTS ${hints})
if(NOT LLVM_VERSION_MAJOR IN_LIST supported)
  list(JOIN supported " or " supported)
  message(FATAL_ERROR "Adapt needs LLVM ${supported}, but ${LLVM_DIR} is ${LLVM_PACKAGE_VERSION}. "
                      "Install one, or name its lib/cmake/llvm with -DLLVM_DIR.")
endif()

# PLUGIN stands for the plugin's path.
set(ADAPT_CLANG_FLAGS -fpass-plugin=PLUGIN)
set(ADAPT_FLANG_FLAGS -fpass-plugin=PLUGIN)
set(ADAPT_LIT ${LLVM_TOOLS_BINARY_DIR}/lit)
set(flang flang)
if(LLVM_VERSION_MAJOR EQUAL 19)
  # It reads -mllvm options before it loads a pass plugin.
  string(APPEND ADAPT_CLANG_FLAGS " -fplugin=PLUGIN")
  string(APPEND ADAPT_FLANG_FLAGS " -Xflang -load -Xflang PLUGIN")
  set(ADAPT_LIT ${LLVM_INSTALL_PREFIX}/build/utils/lit/lit.py)
  set(flang flang-new)
endif()

file(CONFIGURE OUTPUT toolchain CONTENT [[
llvm_version=${LLVM_VERSION_MAJOR}
llvm_tools='${LLVM_TOOLS_BINARY_DIR}'
clang='${LLVM_TOOLS_BINARY_DIR}/clang'
clangxx='${LLVM_TOOLS_BINARY_DIR}/clang++'
flang='${LLVM_TOOLS_BINARY_DIR}/${flang}'
clang_flags='${ADAPT_CLANG_FLAGS}'
flang_flags='${ADAPT_FLANG_FLAGS}'
]])
