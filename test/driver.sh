#!/usr/bin/env bash
# usage: driver.sh BUILD NAME
#
# The one flag is enough, however a program is compiled and linked.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
inputs=$tests/programs/driver
thread_counts=(3)

# Makes first.o and second.o with the plugin, and ./stock without it.
compile_kernels() {
  local name
  for name in first second; do
    adapt_cc "$@" -DKERNEL=$name -c "$inputs/kernel.c" -o $name.o
    stock_cc -DKERNEL=$name -c "$inputs/kernel.c" -o stock-$name.o
  done
  stock_cc "$inputs/caller.c" stock-*.o -o stock
}

expect_one_report() {
  same_results "$@"
  expect_transformed "$@"
  expect_report '[.regions[].function] | unique == ["first", "second"]'
  ADAPT_REPORT=- ./adapted "$@" 2>table >/dev/null
  (($(grep -c '^adapt:' table) == 1)) || fail "not one report: $(cat table)"
}

link_with_each_linker() {
  local linker
  for linker in bfd lld; do
    stock_cc -fuse-ld=$linker "$inputs/caller.c" "$@" -o adapted
    expect_one_report
  done
}

# Runs programs built with the given flags. Under some of those only the last
# program has regions that can be proved resizable.
check_flags() {
  local name
  for name in private_state.c exceptions_caught_inside.cpp constructs.c; do
    stock_cc "$@" "$tests/programs/$name" -o stock
    adapt_cc "$@" "$tests/programs/$name" -o adapted
    same_results
    expect_transformed
  done
  expect_report 'any(.regions[]; .class == "resizable")'
}

test_objects() {
  compile_kernels
  link_with_each_linker first.o second.o
}

test_archive_and_garbage_collection() {
  compile_kernels -ffunction-sections -fdata-sections
  ar rc kernels.a first.o second.o
  link_with_each_linker kernels.a -Wl,--gc-sections
}

test_partial_link_without_pie() {
  compile_kernels -fno-pic
  ld -r first.o second.o -o both.o
  link_with_each_linker both.o -no-pie
}

test_shared_libraries() {
  compile_kernels -fPIC
  echo '{ global: second; local: *; };' >exports
  stock_cc -shared first.o -Wl,-z,defs -o first.so
  stock_cc -shared second.o -fuse-ld=lld -Wl,--version-script=exports -o second.so
  link_with_each_linker ./first.so ./second.so
  link_with_each_linker first.o ./second.so
}

test_dlopen_and_dlclose() {
  compile_kernels -fPIC
  stock_cc -shared second.o -o second.so
  stock_cc "$inputs/loader.c" stock-first.o -o stock
  stock_cc "$inputs/loader.c" first.o -o adapted
  expect_one_report ./second.so
}

test_full_lto() {
  compile_kernels -flto
  link_with_each_linker -flto first.o second.o
}

test_thin_lto() {
  compile_kernels -flto=thin
  link_with_each_linker -flto=thin first.o second.o
}

test_plugin_in_the_linker_too() {
  local mode
  for mode in full thin; do
    compile_kernels -flto=$mode
    adapt_cc -flto=$mode -fuse-ld=lld -Wl,--load-pass-plugin="$build/libAdapt.so" \
      "$inputs/caller.c" first.o second.o -o adapted
    expect_one_report
  done
}

test_runtime_as_a_library() {
  compile_kernels -mllvm -adapt-runtime=library
  ! stock_cc "$inputs/caller.c" first.o second.o 2>/dev/null ||
    fail "the runtime is still embedded"
  link_with_each_linker first.o second.o "$build/libadapt-rt.a"
}

test_o0() { check_flags -O0; }
test_o1() { check_flags -O1; }
test_o3() { check_flags -O3; }
test_os() { check_flags -Os; }
test_debug_info() { check_flags -g; }
test_address_sanitizer() {
  may_decline="cannot be folded"
  ASAN_OPTIONS=detect_leaks=0 check_flags -fsanitize=address
}
test_undefined_sanitizer() { check_flags -fsanitize=undefined; }

"test_$2"
