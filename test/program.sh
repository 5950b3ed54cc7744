#!/usr/bin/env bash
# usage: program.sh BUILD PROGRAM
#
# Checks that a program behaves alike with and without the plugin, and that its
# regions get the classes that it states. Comments in the program:
#   CLASS: resizable      on the line above each region; `a|b` allows either
#   FLAGS: -ffast-math    more compiler flags
#   THREADS: 5 8          the only team sizes at which stock is reproducible
#   DECLINES: cannot be   the reason why some entries have to keep their team
# Beside NAME.c, NAME.part.c or NAME.part.cpp is a second file built with the
# plugin, and NAME.lib.c one built without it.
# shellcheck disable=SC2119 # these programs take no arguments
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
program=$(realpath "$2")
enter_scratch

read -ra flags <<<"-gline-tables-only $(directive FLAGS "$program")"
[[ -z $(directive THREADS "$program") ]] || read -ra thread_counts <<<"$(directive THREADS "$program")"
[[ -z $(directive DECLINES "$program") ]] || may_decline=$(directive DECLINES "$program")

shopt -s nullglob
parts=("${program%.*}".part.*)
for library in "${program%.*}".lib.*; do
  stock_cc "${flags[@]}" -c "$library" -o library.o
done
for kind in stock adapt; do
  for part in "${parts[@]}"; do
    "${kind}_cc" "${flags[@]}" -c "$part" -o part.o
  done
  "${kind}_cc" "${flags[@]}" "$program" ./*.o -lm -o "${kind/adapt/adapted}"
done

same_results
expect_transformed

# Regions are matched in source order.
for file in "$program" "${parts[@]}"; do
  stated=$(awk '$2 == "CLASS:" { print $3 }' "$file")
  wrong=$(jq -r --arg stated "$stated" --arg name "/${file##*/}" '
    [.regions[] | select("/" + .file | endswith($name))] | group_by(.line)
    | [., ($stated | split("\n"))] | transpose[] | (.[1] // "stated") as $wanted
    | (.[0] // [{class: "never entered"}])[] | select(.class | IN($wanted | split("|")[]) | not)
    | "line \(.line) is \(.class), not \($wanted): \(.obstacle)"' report.json)
  [[ -z $wrong ]] || fail "$file: $wrong"
done
