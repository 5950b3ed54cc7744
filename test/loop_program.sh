#!/usr/bin/env bash
# usage: [MATRIX=PATTERN] loop_program.sh BUILD PROGRAM
#
# Checks that a program behaves alike with and without the plugin, and that the
# loops it marks are transformed or left. Comments in the program:
#   LOOP: transformed     above a loop that every named method must transform
#   LOOP: unroll esl      above one that at least these methods must transform
#   LOOP: left            above one that no method may transform
#   AT LEAST: 10          how many loops every named method must transform
#   FLAGS: -fopenmp       more compiler flags
#   TARGETS: native       the only targets that have the libraries it needs
# Beside NAME.c, NAME.lib.c is a second file built without the plugin.
#
# A configuration is named TARGET/SHAPE/METHOD. By default a few are run, which
# cover every target and method and differ from program to program. MATRIX
# instead selects all that match a regular expression:
#   MATRIX=cortex-a55/.*/modulo test/loop_program.sh build PROGRAM
#   MATRIX=. ./dev test -R ^loop
# shellcheck disable=SC2119 # these programs take no arguments
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
program=$(realpath "$2")
library=${program%.*}.lib.c
enter_scratch
thread_counts=(3)

targets=(native cortex-a55 cortex-a510 sifive-u74)
shapes=(O2 rolled-1 O3-g rolled-4 rolled-3-g rolled-2)
named_methods=(unroll esl sel modulo)
[[ -z $(directive TARGETS "$program") ]] || read -ra targets <<<"$(directive TARGETS "$program")"
read -r turn _ < <(basename "$program" | cksum)

# Sets `flags` and `emulator`, `options` for the plugin alone, and the path of a
# cross-built `runtime`.
configure() {
  local target=$1 shape=$2
  read -ra flags <<<"-fno-openmp -fuse-ld=lld $(directive FLAGS "$program")"
  flags+=(-I "$tests/..")
  emulator=()
  options=()
  runtime=
  case $target in
  cortex-*)
    flags+=(--target=aarch64-linux-gnu "-mcpu=$target" -static)
    # The Cortex-A510's vectors are 16 bytes long.
    emulator=(qemu-aarch64 -cpu "max,sve-default-vector-length=16")
    runtime=$build/aarch64-linux-gnu/libadapt-rt.a
    ;;
  sifive-*)
    flags+=(--target=riscv64-linux-gnu "-mcpu=$target" -static)
    emulator=(qemu-riscv64)
    runtime=$build/riscv64-linux-gnu/libadapt-rt.a
    ;;
  esac
  [[ $shape != O3* ]] || flags+=(-O3)
  [[ $shape != *-g ]] || flags+=(-g)
  if [[ $shape == rolled-* ]]; then
    flags+=(-mllvm -unroll-max-count=1 -fno-vectorize -fno-slp-vectorize)
    options=(-mllvm "-adapt-unroll=${shape//[^0-9]/}")
  fi
}

# Takes the indices of a target and a shape, and a method.
is_selected() {
  local t=$1 s=$2 method=$3
  if [[ -n ${MATRIX-} ]]; then
    [[ ${targets[t]}/${shapes[s]}/$method =~ $MATRIX ]]
  elif ((s != (turn + t) % ${#shapes[@]})); then
    false
  elif [[ $method == auto ]]; then
    # It looks ahead, and on the in-order cores chooses among the methods.
    ((t == 0 || t == 1 + turn / 100 % 3))
  else
    ((${#targets[@]} == 1)) || [[ $method == "${named_methods[(turn / 1000 + t) % 4]}" ]]
  fi
}

check_remarks() {
  local method=$1 line stated lines least
  lines=$(sed -nE "s,^(.*/)?${program##*/}:([0-9]+):.*\[-Rpass=adapt-(pipeline|unroll)\]$,\2,p" \
    remarks | sort -u)
  while read -r line stated; do
    if grep -qx "$line" <<<"$lines"; then
      [[ $stated != left ]] || fail "the loop on line $line was transformed"
    elif [[ " ${stated/transformed/${named_methods[*]}} " == *" $method "* ]]; then
      fail "the loop on line $line was left: $(grep -F "${program##*/}:$line:" remarks)"
    fi
  done < <(awk '$2 == "LOOP:" { $1 = $2 = ""; print NR + 1, $0 }' "$program")
  least=$(directive 'AT LEAST' "$program")
  [[ $method == auto ]] || (($(wc -w <<<"$lines") >= ${least:-0})) ||
    fail "fewer than $least loops were transformed: $(cat remarks)"
}

build_stock() {
  objects=()
  if [[ -f $library ]]; then
    stock_cc "${flags[@]}" -Qunused-arguments -c "$library" -o library.o
    objects=(library.o)
  fi
  stock_cc "${flags[@]}" "$program" "${objects[@]}" -o stock
}

check() {
  local method=$1 linked=("${objects[@]}")
  policies=(auto)
  if [[ $method == auto && -f $runtime ]]; then
    linked+=(-mllvm -adapt-runtime=library "$runtime")
    policies+=(random)
  fi
  [[ $runtime ]] || policies+=(random)
  adapt_cc "${flags[@]}" "${options[@]}" -mllvm "-adapt-pipeline=$method" -Rpass=adapt \
    -Rpass-missed=adapt "$program" "${linked[@]}" -o adapted 2>remarks ||
    fail "does not build: $(grep -v remark: remarks | tail -n 60)"
  same_results
  check_remarks "$method"
}

checked=0
for t in "${!targets[@]}"; do
  for s in "${!shapes[@]}"; do
    rm -f stock
    for method in auto "${named_methods[@]}"; do
      is_selected "$t" "$s" "$method" || continue
      echo "${targets[t]}/${shapes[s]}/$method"
      if [[ ! -f stock ]]; then
        configure "${targets[t]}" "${shapes[s]}"
        build_stock
      fi
      check "$method"
      checked=$((checked + 1))
    done
  done
done
# ctest counts this status as skipped.
((checked)) || exit 77
