#!/usr/bin/env bash
# usage: [ROUNDS=N] [SEED=N] share.sh BUILD NAME
#
# Processes that share the machine, as `adapt top` and /proc show them. A test
# waits for a state, and asserts nothing about how soon it comes.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
unset OMP_WAIT_POLICY OMP_NUM_THREADS
inputs=$tests/programs/share
cores=$(nproc)
((cores > 1)) || exit 77

# libomp registers each process in a file, which a killed one leaves behind.
end() {
  kill -KILL "$1"
  wait "$1" 2>/dev/null || true
  rm -f "/dev/shm/__KMP_REGISTERED_LIB_$1_$UID"
}

clean_up() {
  local job
  for job in $(jobs -p) ${child-}; do end "$job" 2>/dev/null || true; done
  rm -rf "$scratch" "$scratch.ledger"
}
trap clean_up EXIT

# So that two claims fill the machine, whatever its size.
pair=$(python3 -c 'import os; print(*sorted(os.sched_getaffinity(0))[:2], sep=",")')
taskset -cp "$pair" $$ >/dev/null

build_worker() { adapt_cc "$inputs/worker.c" -o worker; }

# Sets `pid`.
start() {
  "$@" >>output &
  pid=$!
}

eventually() {
  local limit=$((SECONDS + 30))
  until "$@"; do
    ((SECONDS < limit)) || fail "never true: $*: $("$build/adapt" top)"
    sleep 0.02
  done
}

# Takes a process, and a pattern for its row from the cores that it holds on.
shows() { "$build/adapt" top >table && grep -qE "^ *$1  \S+ +2 +$2" table; }

spare_threads_sleep() {
  local before after
  switches() { cat "/proc/$1/task/"*/schedstat | tail -n +2; }
  before=$(switches "$1") && sleep 0.05 && after=$(switches "$1")
  [[ $before && $before == "$after" ]]
}

spare_threads_work() { ! spare_threads_sleep "$1"; }

folds_and_unfolds() {
  local kind=$1 cause=$2 first
  start ./worker "$kind" && first=$pid
  eventually shows "$first" '2  running'
  start "${@:3}"
  eventually shows "$first" "1  folded .* $cause"
  eventually spare_threads_sleep "$first"
  end "$pid"
  eventually shows "$first" '2  running'
  eventually spare_threads_work "$first"
  end "$first"
}

test_folds_beside_any_load() {
  build_worker
  local kind
  for kind in short whole; do
    folds_and_unfolds $kind 'other processes keep 1 core busy' sh -c 'while :; do :; done'
  done
}

test_folds_beside_a_claim() {
  build_worker
  local kind
  for kind in short whole; do
    folds_and_unfolds $kind 'shares its cores with 1 Adapt process' ./worker short
  done
}

# On a busy machine turns lapse, and a process soon stops asking for them. So each try has a new pair.
pair_takes_turns() {
  local first limit=$((SECONDS + 3)) seen=0
  ADAPT_SHARE="wait" start ./worker "$1" && first=$pid
  ADAPT_SHARE="wait" start ./worker "$1"
  : >tables
  while ((seen < 4 && SECONDS < limit)); do
    "$build/adapt" top >>tables
    seen=$(sed -nE "s/^ *($first|$pid)  \S+ +2 +(0  waiting|2  in-turn).*/\1 \2/p" tables | sort -u | wc -l)
  done
  end "$first" && end "$pid"
  ((seen == 4))
}

test_fixed_teams_take_turns_if_told_to() {
  build_worker
  local kind
  for kind in fixed whole-fixed short whole; do
    eventually pair_takes_turns $kind
  done
}

test_fixed_teams_try_both_ways() {
  build_worker
  start ./worker fixed
  start ./worker fixed
  eventually shows "$pid" '1  crowded .* cannot fold; shares'
  eventually shows "$pid" '(0  waiting|2  in-turn)'
}

test_pinned_teams_keep_their_threads() {
  build_worker
  export OMP_PROC_BIND=true
  start ./worker short
  start ./worker short
  eventually shows "$pid" '1  crowded'
}

test_stopped_peer_holds_nothing() {
  build_worker
  export ADAPT_SHARE="wait"
  start ./worker fixed && local first=$pid
  start ./worker fixed
  eventually shows "$pid" '2  in-turn'
  kill -STOP "$pid"
  eventually shows "$pid" '0  lapsed .* stopped'
  eventually shows "$first" '2  running'
}

test_child_of_fork_has_its_own_claim() {
  build_worker
  start ./worker fork
  eventually test -s output
  child=$(cat output)
  eventually shows "$child" '[012]  \S+ .* shares its cores with 1 Adapt'
  eventually shows "$pid" '[012]  \S+ .* shares its cores with 1 Adapt'
}

test_processes_that_wait_for_each_other_finish() {
  build_worker
  mkfifo there back
  local rule
  for rule in wait auto; do
    export ADAPT_SHARE=$rule
    # At one lapsed turn an exchange, this would take two minutes.
    timeout 60 ./worker talk 4000 >there <back &
    timeout 60 ./worker talk 4000 <there >back
    wait $!
  done
}

test_exit_gives_up_the_claim() {
  build_worker
  ./worker short 100 >output
  [[ $(stat -c %a "$ADAPT_LEDGER") == 600 ]] || fail "$(ls -l "$ADAPT_LEDGER")"
  # The time of renewal follows the header and the checksum.
  [[ $(od -An -tu8 -j24 -N8 "$ADAPT_LEDGER") -eq 0 ]] || fail "the slot is still in use"
  "$build/adapt" top | grep -q '^No process'
}

test_runs_without_a_usable_ledger() {
  build_worker
  echo 'a shopping list, not a ledger' >notes
  : >open
  chmod 600 notes && chmod 666 open
  ln -s notes link
  mkfifo pipe
  local path
  for path in notes open link pipe . missing/ledger; do
    [[ $(ADAPT_LEDGER=$path ./worker short 50 2>&1) == "done" ]] || fail "$path"
    [[ $path == missing/* ]] && continue
    ADAPT_LEDGER=$path "$build/adapt" top 2>said && fail "top accepts $path"
    grep -qF "$path" said || fail "$(cat said)"
  done
  [[ $(cat notes) == 'a shopping list, not a ledger' && ! -s open ]] || fail "a file was changed"
}

test_ledger_may_be_damaged_in_use() {
  build_worker
  start ./worker short
  local damage
  for damage in 'rm' 'truncate -s 0' 'truncate -s 700'; do
    eventually shows "$pid" '[12] '
    $damage "$ADAPT_LEDGER"
  done
  eventually shows "$pid" '[12] '
}

test_ledger_is_safe_from_its_host() {
  adapt_cc "$inputs/careless.c" -o careless
  mkdir elsewhere
  ADAPT_LEDGER=ledger ./careless >&-
  [[ ! -e elsewhere/ledger ]] || fail "the ledger has moved"
  ADAPT_LEDGER=ledger "$build/adapt" top >table
}

test_unloading_frees_the_claim() {
  adapt_cc -shared -fPIC -Dmain=work_a_while "$inputs/worker.c" -o worker.so
  stock_cc "$inputs/reloader.c" -Wl,--no-as-needed -o reloader
  ./reloader >output
}

test_no_spare_stacks_under_a_memory_limit() {
  build_worker
  # Room for libomp's one worker, but not for a stack for each logical thread too.
  (ulimit -v 2900000 && OMP_STACKSIZE=1G ./worker whole 50 >output)
}

test_exit_from_a_crowded_team() {
  adapt_cc "$inputs/exiting.c" -o exiting
  [[ $(OMP_NUM_THREADS=4 timeout 60 ./exiting) == "4 7" ]] || fail "$(OMP_NUM_THREADS=4 timeout 9 ./exiting)"
}

test_large_team_does_not_sleep_at_barriers() {
  adapt_cc "$inputs/outnumbered.c" -o outnumbered
  (($(ADAPT_SHARE=off ./outnumbered) > 1)) || fail "it sleeps where stock yields"
}

test_program_that_ends_at_once_makes_no_claim() {
  build_worker
  ./worker fixed 1 >output
  [[ ! -e $ADAPT_LEDGER ]] || fail "it has paid for a claim"
  ./worker whole-fixed 200 >output
  [[ -e $ADAPT_LEDGER ]] || fail "a long first entry makes no claim"
}

test_settings() {
  build_worker
  local value
  for value in auto Estimate-Fold rsr-0 rsr-12 wait off; do
    rm -f "$ADAPT_LEDGER"
    [[ $(ADAPT_SHARE=$value ./worker fixed 200 2>&1) == "done" ]] || fail "$value"
    [[ -e $ADAPT_LEDGER || $value == off ]] || fail "$value makes no claim"
  done
  [[ ! -e $ADAPT_LEDGER ]] || fail "off makes a claim"
  for value in rsr rsr- rsr-1x rsr-100 fold; do
    ADAPT_SHARE=$value ./worker fixed 9 2>said >output
    [[ $(cat said) == "adapt: ADAPT_SHARE must be one of auto, "*"; using auto" ]] || fail "$value"
  done
}

test_top_keeps_names_as_text_and_repeats_on_a_terminal() {
  build_worker
  cp worker $'w\e[2Jx'
  start ./$'w\e[2Jx' fixed
  eventually shows "$pid" '[12] '
  grep -qF 'w?[2Jx' table || fail "$(cat table)"
  script -qc "timeout --foreground 1 '$build/adapt' top --interval 50" screen >/dev/null </dev/null || true
  (($(grep -c WANTS screen) > 1)) || fail "$(cat screen)"
}

test_one_report_for_each_rank() {
  local flags
  read -ra flags <<<"$(mpicc --showme:compile) $(mpicc --showme:link)"
  stock_cc "$tests/../bench/apps/halo.c" "${flags[@]}" -o stock
  adapt_cc "$tests/../bench/apps/halo.c" "${flags[@]}" -o adapted
  local run=(timeout 120 mpirun --allow-run-as-root --oversubscribe --bind-to none -n 2)
  OMP_WAIT_POLICY=passive "${run[@]}" ./stock 256 50 >expected
  ADAPT_REPORT=heat.json "${run[@]}" ./adapted 256 50 | diff expected -
  expect_report '.rank == 0 and (region("diffuse") | serial + parallel == 50)' heat.0.json
  expect_report '.rank == 1' heat.1.json
}

test_no_race_under_thread_sanitizer() {
  (cd "$tests/.." && stock_cc -std=c23 -g -fsanitize=thread -D_GNU_SOURCE -DADAPT_VERSION='""' -I. "$inputs/racing.c" \
    runtime/{cgroup,cores,ledger,proc,process,share}.c \
    cost-model/share/{claims,fold_or_wait,load,stance}.c -o "$scratch/racing")
  TSAN_OPTIONS=halt_on_error=1 ./racing
}

test_stress() {
  adapt_cc -std=c23 -D_GNU_SOURCE -I "$tests/.." "$inputs/stress.c" "$build/libadapt-ledger.a" -o stress
  ./stress "${SEED-1}" "${ROUNDS-60}"
}

"test_$2"
