#!/usr/bin/env bash
# usage: integration.sh BUILD NAME
#
# Regions, look-ahead and pipelining together, under a project's other flags and
# beside objects that were built without Adapt or by another version.
# shellcheck disable=SC2119 # these programs take no arguments
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
inputs=$tests/programs/integration
caller=$tests/programs/driver/caller.c
thread_counts=(3)
policies=(auto serial random)
# Unlike plain -mllvm, this does not reach the assembler or the linker.
as_library=(-Xclang=-mllvm -Xclang=-adapt-runtime=library)
# Further inputs of both builds, and further arguments of the one with the plugin.
assembly=()
more=()

# Only `first` is built with the plugin, in the command that links it.
build_both() {
  stock_cc "$@" -fno-lto -Qunused-arguments -DKERNEL=second -c "$inputs/kernel.c" -o second.o
  local files=(-DKERNEL=first "$inputs/kernel.c" "$caller" second.o "${assembly[@]}")
  stock_cc "${files[@]}" "$@" -o stock
  adapt_cc "${files[@]}" "$@" "${more[@]}" -Rpass=adapt -o adapted &>remarks || fail "$(cat remarks)"
}

# Takes how many regions, loops that look ahead and pipelined loops there are.
# What was transformed twice would have two remarks, and be counted twice.
expect_each_once() {
  local found=() text
  for text in 'able region' 'can look ahead' 'keeps a recurrence'; do
    found+=("$(grep -c "$text" remarks || true)")
  done
  [[ ${found[*]} == "$*" ]] || fail "${found[*]}, not $*: $(cat remarks)"
  same_results
  ADAPT_POLICY=random ADAPT_REPORT=report.json ./adapted >output
  expect_report "[.regions[] | serial + parallel] == [range($1) | 20]
    and [.loops[] | [.versions[].iterations] | add] == [range($2) | 190]"
}

check_flags() {
  echo "$*"
  build_both "${@:4}"
  expect_each_once "${@:1:3}"
}

test_optimisation_levels() {
  check_flags 2 0 0 -O0
  check_flags 2 0 1 -O1
  check_flags 2 1 1 -O2 -g
  check_flags 2 1 1 -O3 -fPIC
  check_flags 2 0 0 -Os
}

# Debian has no libomp.a.
test_static_pie() {
  if stock_cc -static-pie -DKERNEL=first "$inputs/kernel.c" "$inputs/faults.c" 2>/dev/null; then
    check_flags 2 1 1 -static-pie
  fi
  check_flags 0 1 1 -static-pie -fno-openmp
}

test_link_time_optimisation() {
  local mode in_linker=-Wl,--load-pass-plugin=$build/libAdapt.so
  for mode in full thin; do
    more=("$in_linker")
    check_flags 2 1 1 -flto=$mode -fuse-ld=lld
    more=("${as_library[@]}" "$build/libadapt-rt.a")
    check_flags 2 1 0 -flto=$mode -fuse-ld=lld
  done
}

# The other tests use GNU ld and lld.
test_gold() {
  command -v ld.gold >/dev/null || skip "this binutils has no gold"
  check_flags 2 1 1 -fuse-ld=gold
  expect_report '.policy == "random"'
  adapt_cc -fuse-ld=gold -shared -fPIC "$tests"/programs/driver/{region,callee}.c -o second.so
  adapt_cc -fuse-ld=gold -DKERNEL=first "$inputs/kernel.c" "$caller" ./second.so -o adapted
  expect_transformed
  expect_report 'region("second").class == "resizable"'
}

test_assembly_in_the_same_command() {
  printf '.section .note.GNU-stack, "", %%progbits\n' | tee plain.s >preprocessed.S
  assembly=(plain.s preprocessed.S)
  check_flags 2 1 1 -Werror
  more=("${as_library[@]}" "$build/libadapt-rt.a")
  check_flags 2 1 1 -Werror
}

# Takes a sanitizer, a fault in faults.c, and what the sanitizer has to say of it.
check_sanitizer() {
  check_flags 2 0 0 "-fsanitize=$1"
  adapt_cc "-fsanitize=$1" -DKERNEL=first "$inputs/kernel.c" "$inputs/faults.c" -o faults
  outcome ./faults "$2" >said
  expect_in said "$3"
}

test_address_sanitizer() {
  ASAN_OPTIONS=detect_leaks=0:symbolize=0 check_sanitizer address overflow heap-buffer-overflow
}

test_undefined_sanitizer() { check_sanitizer undefined misaligned 'misaligned address'; }

# Without Archer, stock libomp seems to race too.
test_thread_sanitizer() {
  export OMP_TOOL_LIBRARIES=$llvm_tools/../lib/libarcher.so
  TSAN_OPTIONS=ignore_noninstrumented_modules=1:symbolize=0 check_sanitizer thread race 'data race'
}

# Makes first.o with this version and second.o with another, which is a copy in
# ./other with a different number. Sets `own` and `other` to the two numbers.
compile_with_two_versions() {
  own=$(nm "$build/libadapt-rt.a" | sed -nE 's/.* T __adapt.libadapt_rt_(.*)\.run$/\1/p')
  other=${own%_*}_00000000
  mkdir other
  local file
  for file in libAdapt.so libadapt-rt.a; do
    LC_ALL=C sed "s/$own/$other/g" "$build/$file" >other/$file
  done
  adapt_cc "$@" -fPIC -DKERNEL=first -c "$inputs/kernel.c" -o first.o
  build=$PWD/other plugin=-fpass-plugin=$PWD/other/libAdapt.so \
    adapt_cc "$@" -fPIC -DKERNEL=second -c "$inputs/kernel.c" -o second.o
  stock_cc -DKERNEL=second -c "$inputs/kernel.c" -o stock-second.o
  stock_cc -DKERNEL=first "$inputs/kernel.c" "$caller" stock-second.o -o stock
}

# Each version has its own report, and neither replaces the other's.
expect_versions_apart() {
  stock_cc "$caller" "$@" -o adapted
  same_results
  rm -f run*.json
  ADAPT_POLICY=random ADAPT_REPORT=run.json ./adapted >output
  [[ -f run.json && (-f run.$own.json || -f run.$other.json) ]] || fail "$(ls)"
  jq -s . run*.json >both
  expect_report '[.[] | [.regions[], .loops[] | .function | sub("_.*"; "")]] | sort
    == [[range(3) | "first"], [range(3) | "second"]]' both
}

test_two_versions() {
  compile_with_two_versions
  expect_versions_apart first.o second.o
  expect_versions_apart first.o second.o -fuse-ld=lld
  stock_cc -shared second.o -o second.so
  expect_versions_apart first.o ./second.so
}

test_two_versions_of_the_library() {
  compile_with_two_versions "${as_library[@]}"
  expect_versions_apart first.o second.o "$build/libadapt-rt.a" other/libadapt-rt.a
  local missing=__adapt.libadapt_rt_$other.run
  expect_error 1 "$missing" stock_cc "$caller" first.o second.o "$build/libadapt-rt.a"
  expect_error 1 "$missing" stock_cc -shared -fuse-ld=lld second.o "$build/libadapt-rt.a"
}

"test_$2"
