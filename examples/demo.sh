#!/usr/bin/env bash
# Builds heat.c with and without the plugin, and compares the two programs.
set -euo pipefail
build=${1:?usage: examples/demo.sh BUILD-FOLDER}
source=$(dirname "$0")/heat.c
out=$build/demo
mkdir -p "$out"
declare clang
# shellcheck source=/dev/null
source "$build/toolchain"

show() {
  echo "\$ $*"
  "$@"
}

microseconds() {
  local start=${EPOCHREALTIME/[.,]/}
  "$out/$1" >"$out/$1.txt"
  echo $((${EPOCHREALTIME/[.,]/} - start))
}

median() { printf '%s\n' "$@" | sort -n | sed -n "$((($# + 1) / 2))p"; }

show "$clang" -O2 -fopenmp "$source" -o "$out/stock"
show "$clang" -O2 -fopenmp -fpass-plugin="$build/libAdapt.so" -Rpass=adapt -Rpass-missed=adapt \
  "$source" -o "$out/adapted" 2>&1

stock=() adapted=()
for _ in 1 2 3 4 5; do
  stock+=("$(microseconds stock)")
  adapted+=("$(microseconds adapted)")
  diff "$out/stock.txt" "$out/adapted.txt"
done

echo
show env ADAPT_REPORT=- "$out/adapted" 2>&1
echo
echo "The results agree."
before=$(median "${stock[@]}") after=$(median "${adapted[@]}")
tenths=$(((10 * before + after / 2) / after))
echo "Stock $((before / 1000)) ms, Adapt $((after / 1000)) ms (medians of 5):" \
  "speed-up $((tenths / 10)).$((tenths % 10))x"
