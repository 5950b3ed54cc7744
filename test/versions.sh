#!/usr/bin/env bash
# usage: versions.sh BUILD NAME
#
# The plugin in the tools of another LLVM than its own.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
library=$build/libAdapt.so
echo 'int f(void) { return 1; }' >f.c
echo 'define i32 @f() { ret i32 1 }' >f.ll

# Arguments: the tool's name without a version, its arguments.
expect_refused() {
  local other status
  for other in 14 19 22; do
    # `dev` installs the older ones.
    ((other != llvm_version)) || continue
    ((other < 22)) || command -v "$1-$other" >/dev/null || continue
    status=0
    mkdir out
    "$1-$other" "${@:2}" -o out/f 2>said || status=$?
    ((status == 1)) || fail "$1-$other: status $status: $(cat said)"
    [[ $(<said) == "error: adapt: this plugin needs LLVM $llvm_version, but was loaded by LLVM $other; use clang-$llvm_version" ]] ||
      fail "$1-$other: $(cat said)"
    rmdir out || fail "$1-$other has left $(ls out)"
  done
}

test_wrong_clang() {
  expect_refused clang -O2 "$plugin" -c f.c
  expect_refused clang "$plugin" -shared f.c
  expect_refused clang "-fplugin=$library" "$plugin" -mllvm -adapt-omp=off -c f.c
  LD_BIND_NOW=1 LD_LIBRARY_PATH=$build expect_refused clang -fpass-plugin=libAdapt.so -c f.c
}

test_wrong_opt() { expect_refused opt "-load-pass-plugin=$library" -passes=adapt-omp f.ll; }

# The references are weak, so the loader would not complain.
test_own_llvm_has_every_symbol() {
  local own
  own=$(ldd "$llvm_tools/opt" | awk '/libLLVM/ { print $3 }')
  [[ $own ]] || skip "this LLVM is linked statically"
  nm -D --undefined-only --format=just-symbols "$library" | grep -i llvm | sort >needed
  nm -D --defined-only --format=just-symbols --without-symbol-versions "$own" | sort | comm -23 needed - >missing
  [[ ! -s missing ]] || fail "$(c++filt <missing)"
}

"test_$2"
