#!/usr/bin/env bash
# usage: stress.sh BUILD FIRST_SEED LAST_SEED
#
# Runs every pass on llvm-stress's random functions, and verifies the IR after
# each. A seed that LLVM itself fails on is skipped.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/../harness.sh"
enter_scratch

targets=(-mtriple=x86_64-pc-linux-gnu '-mtriple=aarch64-linux-gnu -mcpu=cortex-a55'
  '-mtriple=riscv64-linux-gnu -mcpu=sifive-u74')
methods=(auto unroll esl sel modulo)

# Such a function has no loop that counts, and no region. So it becomes the body
# of a loop over its pointers, inside a parallel region.
cat >caller.ll <<'END'
@ident = private constant { i32, i32, i32, i32, ptr } { i32 0, i32 2, i32 0, i32 0, ptr @place }
@place = private constant [23 x i8] c";unknown;unknown;0;0;;\00"
declare void @__kmpc_fork_call(ptr, i32, ptr, ...)

define void @loop(ptr noalias %a, ptr noalias %b, ptr %c, i64 %n) {
entry:
  br label %body
body:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %p = getelementptr inbounds [128 x i8], ptr %a, i64 %i
  %q = getelementptr inbounds [128 x i8], ptr %b, i64 %i
  %word = load i32, ptr %q
  %byte = load i8, ptr %p
  call void @random(ptr %p, ptr %q, ptr %c, i32 %word, i64 %i, i8 %byte) alwaysinline
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %body, label %end
end:
  ret void
}

define internal void @outlined(ptr %gtid, ptr %tid, ptr %a, ptr %b, ptr %c, i64 %n) {
  call void @loop(ptr %a, ptr %b, ptr %c, i64 %n)
  ret void
}

define void @region(ptr %a, ptr %b, ptr %c, i64 %n) {
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr @ident, i32 4, ptr @outlined, ptr %a, ptr %b, ptr %c, i64 %n)
  ret void
}
END

for seed in $(seq "$2" "$3"); do
  read -ra target <<<"${targets[seed % ${#targets[@]}]}"
  "$llvm_tools/llvm-stress" -seed="$seed" -size=$((10 + seed % 7 * seed % 200)) | sed "s/@autogen_SD$seed/@random/" >random.ll
  # Its own branches never end, so every other seed goes without them.
  ((seed % 2)) || sed -i -E 's/br i1 [^,]+, label %[^,]+, (label %.*)/br \1/' random.ll
  cat caller.ll >>random.ll
  optimise=("$llvm_tools/opt" "${target[@]}" -verify-each -disable-output random.ll)
  if "${optimise[@]}" -load-pass-plugin="$build/libAdapt.so" -adapt-pipeline="${methods[seed % ${#methods[@]}]}" \
    -passes='adapt-offload,default<O2>' -pass-remarks=adapt 2>remarks; then
    echo "$seed verified: $(grep -c 'remark:.* loop' remarks) loops, $(grep -c 'remark:.* region' remarks) regions"
  elif "${optimise[@]}" -O2 2>/dev/null; then
    fail "seed $seed: $(head -n 40 remarks)"
  else
    echo "$seed fails without Adapt"
  fi
done
