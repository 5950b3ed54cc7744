#!/usr/bin/env bash
# usage: libomp.sh BUILD
#
# Builds libomp from Debian's source, and runs its tests with and without the
# plugin. Fails if a test passes only without it. BUILD/outside keeps the logs.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/../harness.sh"
package=llvm-toolchain-$llvm_version
work=$build/outside/$package
python3 "$tests/../bench/debian_source.py" "$package" "$work"
cd "$work"

# Takes a name, the compiler's flags, a policy and lit's arguments.
run() {
  cmake -S source/openmp -B out -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER="$clang" \
    -DCMAKE_CXX_COMPILER="$clangxx" -DOPENMP_LLVM_TOOLS_DIR="$llvm_tools" -DLIBOMP_OMPD_SUPPORT=OFF \
    -DOPENMP_TEST_FLAGS="$2" >build.log 2>&1
  cmake --build out --target omp >>build.log
  CHECK_OPENMP_ENV="ADAPT_LEDGER=$work/ledger ${3:+ADAPT_POLICY=$3}" \
    "$llvm_tools/lit" -v -j1 --timeout 300 "${@:4}" out/runtime/test >"$1.log" 2>&1 || true
  sed -nE 's/^PASS: libomp :: (\S+) .*/\1/p' "$1.log" | sort >"$1.passed"
  [[ -s $1.passed ]] || fail "$(tail "$1.log")"
  echo "$1: $(wc -l <"$1.passed") pass"
}

compare() { comm -23 "$1.passed" "$2.passed" | sed "s/^/$2 fails /" | tee -a lost; }

: >lost
# A fork is called from a function of Adapt's, so it returns to another address
# than the one that follows the directive.
find source/openmp/runtime/test/ompt -type f -exec sed -i -E '\,//.*: (fuzzy|current)_address=,d' {} +
# A policy that is named would apply even under a tool.
for level in O0 O2; do
  run "tools-$level-stock" "-$level" '' --filter ompt/
  run "tools-$level" "-$level $plugin" '' --filter ompt/
  compare "tools-$level-stock" "tools-$level"
done
run stock -O2 '' --filter-out ompt/
for policy in auto random; do
  run $policy "-O2 $plugin" $policy --filter-out ompt/
  compare stock $policy
done
[[ ! -s lost ]]
