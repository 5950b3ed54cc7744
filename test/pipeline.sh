#!/usr/bin/env bash
# usage: pipeline.sh BUILD TEST
#
# The options, machine files and build modes of the loop transformations.
# shellcheck disable=SC2119 # the program takes no arguments
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
thread_counts=(3)
policies=(auto random)
program=$tests/programs/loops/fixed_recurrences.c
in_order=(--target=aarch64-linux-gnu -mcpu=cortex-a55 -fno-openmp)

write_machine() {
  cat >machine.json <<'END'
{
  "format": "adapt-machine", "version": 1, "name": "Zwölf",
  "core": {
    "issue_width": 2, "registers": {"integer": 14},
    "units": {"alu": 2, "memory": 1, "float": 1},
    "operations": {
      "integer": {"latency": 1, "unit": "alu"},
      "multiply": {"latency": 5, "unit": "alu"},
      "divide": {"latency": 20, "unit": "alu", "occupancy": 20},
      "load": {"latency": 4, "unit": "memory"},
      "store": {"latency": 1, "unit": "memory", "occupancy": 3},
      "float_add": {"latency": 4, "unit": "float"},
      "float_multiply": {"latency": 4, "unit": "float"},
      "float_multiply_add": {"latency": 8, "unit": "float"},
      "float_divide": {"latency": 30, "unit": "float", "occupancy": 28},
      "branch": {"latency": 1, "unit": "alu"}
    }
  }
}
END
  echo 'void f(int *restrict a, int *b, long n) { while (n--) *a++ = *b++ * 7; }' >loop.c
}

remark_for() {
  adapt_cc -mllvm "-adapt-machine=$1" -mllvm -unroll-max-count=1 -fno-vectorize -Rpass=adapt \
    -fno-caret-diagnostics -c loop.c 2>&1
}

# Takes a file, and what the error has to say about it.
expect_refused() {
  local said
  said=$(remark_for "$1") && fail "$1 was accepted"
  [[ $said == *"error: adapt: '$1': "*"$2"* && $said != *"Stack dump"* ]] || fail "$1: $said"
}

test_machine_file_sets_the_costs() {
  write_machine
  # The load and the store hold the one memory unit for four cycles.
  [[ $(remark_for machine.json) == *"bounds of 4.0 (resources)"* ]] || fail "$(remark_for machine.json)"
  stock_cc -I "$tests/.." "$program" -o stock
  adapt_cc -I "$tests/.." -mllvm -adapt-machine=machine.json "$program" -o adapted
  same_results
}

test_machine_file_as_editors_save_it() {
  write_machine
  remark_for machine.json >expected
  { printf '\xef\xbb\xbf' && sed 's/$/\r/' machine.json; } >windows.json
  iconv -f UTF-8 -t UTF-16 machine.json >wide.json
  local file
  for file in windows.json wide.json; do
    remark_for "$file" | diff expected -
  done
}

test_bad_machine_files_name_the_field() {
  write_machine
  changed() {
    jq "$1" machine.json >bad.json
    expect_refused bad.json "$2"
  }
  changed '.version = 3' 'version is newer than 2'
  changed '.format = "adapt-report"' 'format must be "adapt-machine"'
  changed 'del(.core.operations.load)' 'core.operations.load is missing'
  changed '.core.operations.load.latency = 2.5' 'core.operations.load.latency must be a whole number'
  changed '.core.operations.load.unit = "lsu"' 'core.operations.load.unit must be the name of one'
  changed '.core.issue_widht = 2' 'core.issue_widht is not one of issue_width'
  changed '.core = {superpipelined: 0}' 'core.superpipelined must be a whole number from 1'
  changed '[.]' 'the file must be an object'
  head -c 100 machine.json >cut.json
  expect_refused cut.json 'not JSON'
  printf '[%.0s' {1..100000} >deep.json
  expect_refused deep.json 'nests too deeply'
  head -c 2000000 /dev/zero >large.json
  expect_refused large.json 'larger than 1 MiB'
  expect_refused absent.json 'No such file'
}

test_unroll_factor_has_a_limit() {
  write_machine
  adapt_cc -mllvm -adapt-unroll=17 -c loop.c 2>said && fail "17 was accepted"
  grep -q 'error: adapt: -adapt-unroll must be from 1 to 16' said
}

test_off_and_size_give_stock_code() {
  local flags
  for flags in -Os "-O3 -mllvm -adapt-pipeline=off"; do
    # shellcheck disable=SC2086 # they are several words
    adapt_cc "${in_order[@]}" $flags -c "$tests/../bench/loops/core.c" -o adapted.o
    stock_cc "${in_order[@]}" "${flags%% *}" -c "$tests/../bench/loops/core.c" -o stock.o
    cmp <("$llvm_tools/llvm-objdump" -d - <stock.o) <("$llvm_tools/llvm-objdump" -d - <adapted.o)
  done
}

test_debug_information_survives_and_changes_no_code() {
  local kernels=$tests/../bench/loops/core.c
  adapt_cc "${in_order[@]}" -c "$kernels" -o plain.o
  adapt_cc "${in_order[@]}" -g -c "$kernels" -o debug.o
  cmp <("$llvm_tools/llvm-objdump" -d - <plain.o) <("$llvm_tools/llvm-objdump" -d - <debug.o)
  "$llvm_tools/llvm-dwarfdump" --verify --quiet debug.o
  adapt_cc "${in_order[@]}" -g -S -emit-llvm "$kernels" -o debug.ll
  grep -E '(load|store) volatile' debug.ll >accesses
  ! grep -v '!dbg' accesses
}

test_link_time_optimisation_transforms_each_loop_once() {
  local mode
  stock_cc -I "$tests/.." "$program" -o stock
  adapt_cc -I "$tests/.." -Rpass=adapt -c "$program" 2>remarks
  for mode in full thin; do
    adapt_cc -I "$tests/.." "-flto=$mode" -Rpass=adapt -fuse-ld=lld "$program" -o adapted \
      "-Wl,--load-pass-plugin=$build/libAdapt.so" &>"$mode"
    (($(grep -c 'keeps a recurrence' "$mode") == $(grep -c 'keeps a recurrence' remarks))) ||
      fail "$mode: $(cat "$mode")"
    same_results
  done
}

test_shapes_that_compile_for_every_kind_of_target() {
  local target
  for target in x86_64-linux-gnu 'thumbv7em-none-eabi -mcpu=cortex-m4' \
    'armv7-none-eabihf -mcpu=cortex-a7' 'aarch64-none-elf -mcpu=cortex-a55 -march=armv8-a+sme' \
    'riscv32-none-elf -mcpu=sifive-e76' 'riscv64-none-elf -mcpu=spacemit-x60'; do
    # shellcheck disable=SC2086 # they are several words
    adapt_cc -fno-openmp --target=$target -Xclang -llvm-verify-each -Rpass=adapt \
      -c "$tests/programs/driver/awkward_loops.c" 2>remarks || fail "$target: $(cat remarks)"
    grep -q 'remark: loop' remarks || fail "$target: nothing was transformed"
  done
}

test_rounding_that_the_ir_does_not_show() {
  local flags
  printf '%s\n' '#pragma STDC FP_CONTRACT OFF' \
    'void f(float *a, float *b, int n) { for (int i = 3; i < n; i++) a[i] = b[i] * b[i] + a[i - 3]; }' >loop.c
  for flags in '--target=i686-linux-gnu -march=i686' "${in_order[*]} -ffp-contract=fast"; do
    # shellcheck disable=SC2086 # they are several words
    adapt_cc -fno-openmp $flags -Rpass=adapt -Rpass-missed=adapt -c loop.c 2>remarks
    grep -q 'might round differently' remarks || fail "$flags: $(cat remarks)"
  done
}

test_passes_run_by_name() {
  local name
  stock_cc -I "$tests/.." "$program" -o stock
  stock_cc -I "$tests/.." -S -emit-llvm "$program" -o stock.ll
  for name in adapt-unroll adapt-pipeline; do
    "$llvm_tools/opt" "-load-pass-plugin=$build/libAdapt.so" "-passes=$name,$name" -verify-each -S stock.ll -o once.ll
    grep -q '^adapt.kernel' once.ll
    "$llvm_tools/opt" "-load-pass-plugin=$build/libAdapt.so" "-passes=$name" -S once.ll -o twice.ll
    (($(grep -c '^adapt.kernel' once.ll) == $(grep -c '^adapt.kernel' twice.ll)))
    stock_cc once.ll -o adapted
    same_results
  done
}

"test_$2"
