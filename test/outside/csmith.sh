#!/usr/bin/env bash
# usage: csmith.sh BUILD FIRST_SEED LAST_SEED
#
# Compiles csmith's programs with every pipelining method, until one differs
# from its stock build. Prints a line for each seed, with the methods that
# changed the code.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/../harness.sh"
enter_scratch

# csmith's own checksum takes longer to compile than most programs.
cat >csmith.h <<'END'
#include <float.h>
#include <math.h>
#include <string.h>
#include "random_inc.h"
static uint32_t crc32_context;
#define crc32_gentab()
#define transparent_crc(value, name, print) crc32_context = crc32_context * 31 + (uint64_t)(value) % 65521
END

# Few of its loops are innermost, straight and long unless it is asked for that.
shapes=('--max-funcs 2 --max-block-depth 3' '--max-funcs 4 --max-block-depth 1'
  '--max-funcs 3 --max-block-depth 2 --no-volatiles --no-jumps --no-pointers --max-expr-complexity 4')
flags=(-fno-openmp -fno-vectorize -mllvm -unroll-max-count=1 -mllvm -unroll-full-max-count=1 -c)

for seed in $(seq "$2" "$3"); do
  # shellcheck disable=SC2086 # a shape is several options
  csmith --seed "$seed" --no-hash-value-printf --max-array-len-per-dim 40 --max-array-dim 2 \
    ${shapes[seed % ${#shapes[@]}]} >program.c
  stock_cc "${flags[@]}" -w -I. -I/usr/include/csmith -emit-llvm -Xclang -disable-llvm-passes program.c
  stock_cc "${flags[@]}" program.bc -o stock.o
  stock_cc -fno-openmp -fuse-ld=lld stock.o -o stock
  if ! timeout 0.2 ./stock >expected; then
    echo "$seed does not end"
    continue
  fi
  changed=()
  for method in auto unroll esl sel modulo; do
    adapt_cc "${flags[@]}" -mllvm "-adapt-pipeline=$method" program.bc -o adapted.o 2>errors ||
      fail "seed $seed, $method: $(tail -n 40 errors)"
    ! cmp -s stock.o adapted.o || continue
    changed+=("$method")
    stock_cc -fno-openmp -fuse-ld=lld adapted.o -o adapted
    for policy in auto random; do
      ADAPT_POLICY=$policy timeout 60 ./adapted | cmp -s expected - || fail "seed $seed, $method, $policy"
    done
  done
  echo "$seed same: ${changed[*]}"
done
