#!/usr/bin/env bash
# usage: summaries.sh BUILD NAME
#
# A callee in another file counts as known only if the call reaches the very
# code that was summarised.
# shellcheck disable=SC2119 # these programs take no arguments
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
inputs=$tests/programs/driver
thread_counts=(3)
policies=(serial random)

# Compiles a file of the inputs to stock-NAME.o and adapt-NAME.o.
compile() {
  local kind
  for kind in stock adapt; do
    "${kind}_cc" "${@:3}" -c "$inputs/$2" -o "$kind-$1.o"
  done
}

# Runs a command for each build, with @ standing for `stock` or `adapt`.
for_both() {
  local kind
  for kind in stock adapt; do "${@//@/$kind}"; done
}

# Links region.c and the arguments with each linker, and checks its class.
expect_class() {
  local linker
  for linker in bfd lld; do
    for_both stock_cc -fuse-ld=$linker main.o first.o "${@:2}" -o @
    mv adapt adapted
    same_results
    expect_transformed
    expect_report "region(\"second\").class == \"$1\""
  done
}

# Compiles the region, and a callee of each class.
compile_all() {
  stock_cc -c "$inputs/caller.c" -o main.o
  stock_cc -DKERNEL=first -c "$inputs/kernel.c" -o first.o
  compile region region.c "$@"
  compile resizable callee.c "$@"
  compile foldable callee.c -DNUMBERED "$@"
  compile fixed callee.c -DTHREAD_LOCAL "$@"
}

expect_each_class() {
  local class
  for class in resizable foldable fixed; do
    expect_class $class "$@" @-region.o @-$class.o
  done
}

test_archive() {
  compile_all
  for_both ar rc @.a @-foldable.o
  expect_class foldable @-region.o @.a
  # The summary must not be what pulls a member in.
  expect_class fixed @-region.o stock-fixed.o @.a
}

test_garbage_collection() {
  compile_all -ffunction-sections -DUNUSED
  expect_class resizable -Wl,--gc-sections @-region.o @-resizable.o
}

test_full_lto() {
  compile_all -flto
  expect_each_class -flto
}

test_thin_lto() {
  compile_all -flto=thin
  expect_each_class -flto=thin
}

test_weak_callee_is_overridden() {
  compile_all
  compile weak callee.c '-DNAME=__attribute__((weak)) callee'
  expect_class fixed @-region.o @-weak.o stock-fixed.o
  expect_class foldable @-region.o @-weak.o @-foldable.o
}

test_wrapped_callee() {
  compile_all
  compile wrapper callee.c -DNAME=__wrap_callee -DTHREAD_LOCAL
  expect_class fixed -Wl,--wrap=callee @-region.o @-resizable.o @-wrapper.o
}

test_callee_in_another_library() {
  compile_all -fPIC
  for_both stock_cc -shared @-foldable.o -o @.so
  expect_class fixed @-region.o ./@.so
}

test_callee_in_the_same_library() {
  compile_all -fPIC
  stock_cc -shared stock-fixed.o -o replacement.so
  local linker
  for linker in bfd lld; do
    for_both stock_cc -shared -fuse-ld=$linker @-region.o @-foldable.o -o @.so
    expect_class foldable ./@.so
    expect_class fixed stock-fixed.o ./@.so
    LD_PRELOAD=$PWD/replacement.so expect_class fixed ./@.so
  done
}

test_lazy_library_with_an_unresolved_function() {
  compile region region.c -fPIC
  compile callee callee.c -fPIC -DUNUSED
  for_both stock_cc -shared @-region.o @-callee.o -Wl,-z,lazy -o @.so
  stock_cc "$inputs/lazy_loader.c" -o loader
  diff <(outcome ./loader ./stock.so) <(ADAPT_REPORT=report.json outcome ./loader ./adapt.so)
  expect_report 'region("second").class == "resizable"'
}

test_inline_copy_without_the_plugin() {
  local level
  for level in -O1 -O2; do
    compile other inline_other.cpp $level
    stock_cc $level stock-other.o "$inputs/inline_user.cpp" -o stock
    adapt_cc $level stock-other.o "$inputs/inline_user.cpp" -o adapted
    same_results
    expect_transformed
    expect_report '.regions[0].class == "foldable"'
  done
}

test_code_without_openmp_is_unchanged() {
  local pic
  for pic in -fPIC -fPIE -fno-pic; do
    compile callee callee.c -DUNUSED -DTHREAD_LOCAL $pic
    for_both objcopy -O binary -j .text @-callee.o @.text
    cmp stock.text adapt.text
  done
}

# The only call to a function that does not exist dies during link-time optimisation.
test_call_removed_at_link_time() {
  echo 'int enabled(void) { return 0; }' >off.c
  echo 'int enabled(void); unsigned missing(unsigned);
    unsigned callee(unsigned x) { return enabled() ? missing(x) : x; }' >dead.c
  local mode
  for mode in full thin; do
    compile_all -flto=$mode
    for_both @_cc -flto=$mode -fuse-ld=lld main.o first.o @-region.o dead.c off.c -o @
  done
}

# Unit tests mock a function in this way.
test_weakened_callee() {
  compile_all
  for_both objcopy --weaken-symbol=callee @-resizable.o
  expect_class fixed @-region.o @-resizable.o @-fixed.o
}

test_external_assembler() {
  compile region region.c -fno-integrated-as
}

"test_$2"
