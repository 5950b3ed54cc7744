#!/usr/bin/env bash
# usage: hosts.sh BUILD NAME
#
# The runtime in other people's processes: as libraries in Python, and in
# set-uid programs.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
inputs=$tests/programs/integration
worker=$tests/programs/share/worker.c

need_two_cores() { (($(env -u OMP_NUM_THREADS nproc) > 1)) || skip "one core is never claimed"; }

# Takes a name and flags, and makes stock/NAME.so and NAME.so.
build_library() {
  mkdir -p stock
  stock_cc -shared -fPIC "-DKERNEL=$1" "$inputs/kernel.c" "${@:2}" -o "stock/$1.so"
  adapt_cc -shared -fPIC "-DKERNEL=$1" "$inputs/kernel.c" "${@:2}" -o "$1.so"
}

# Takes the steps of host.py.
run_host() {
  (cd stock && python3 "$inputs/host.py" "$@") >expected
  ADAPT_POLICY=random python3 "$inputs/host.py" "$@" 2>said >actual || fail "$(cat said)"
  diff expected actual
}

# Takes a JSON object of how often each kernel ran, and the report. Each of a
# kernel's regions and loops has to have one row.
expect_runs() {
  # shellcheck disable=SC2016 # the variable is jq's
  expect_report '[(.regions[] | [.function, serial + parallel]),
      (.loops[] | [.function, ([.versions[].iterations] | add) / 5000])] | sort ==
    ['"$1"' | to_entries[] | . as $runs | "foldable", "gather", "resizable"
      | ["\($runs.key)_\(.)", $runs.value]]' "${2-report.json}"
}

test_python_modules_write_one_report() {
  local module=("$inputs/module.c" -I
    "$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')")
  echo '{ global: PyInit_*; local: *; };' >exports
  build_library first "${module[@]}" -fvisibility=hidden
  build_library second "${module[@]}" -Wl,--version-script=exports
  build_library third
  ! nm -D ./*.so | grep __adapt || fail "a library exports its runtime"
  local steps=(import:first load:third import:second load:third import:first)
  ADAPT_REPORT=report.json run_host "${steps[@]}"
  expect_runs '{first: 2, second: 1, third: 2}'
  ADAPT_REPORT=- run_host "${steps[@]}"
  (($(grep -c '^adapt:' said) == 1)) || fail "not one report: $(cat said)"
}

test_report_outlasts_its_libraries() {
  build_library first
  build_library second
  ADAPT_REPORT=report.json run_host load:first load:second load:first load:first
  expect_runs '{first: 3, second: 1}'
  run_host report:a.json load:first report:b.json load:second report:a.json load:first
  expect_runs '{first: 2}' a.json
  expect_runs '{second: 1}' b.json
  # A stream has had the first entry already.
  ADAPT_REPORT=/dev/stderr run_host load:first load:first
  jq -s 'map(.regions[].versions[].entries) | add' said | diff - <(echo 4)
}

test_child_of_a_host_with_no_library_loaded() {
  build_library first
  ADAPT_REPORT=report.json run_host load:first load:first fork load:first
  expect_runs '{first: 2}'
  ADAPT_REPORT=pid-%p.json run_host load:first load:first fork load:first
  jq -s 'map(.regions[0] | [.versions[].entries] | add) | sort' -c pid-*.json | diff - <(echo '[1,2]')
}

test_libraries_make_one_claim() {
  need_two_cores
  adapt_cc -shared -fPIC -Dmain=work_a_while "$worker" -o first.so
  cp first.so second.so
  cp first.so third.so
  python3 "$inputs/host.py" work:first,second work:third >output
  # The header and one slot.
  (($(stat -c %s "$ADAPT_LEDGER") == 16 + 1272)) || fail "$(ls -l "$ADAPT_LEDGER")"
}

# Sets `user` and `another` to ids that nobody has, so that their ledgers are this test's own.
invent_users() {
  ((EUID == 0)) || skip "only root can run a program as another user"
  need_two_cores
  user=$((2000000000 + 2 * $$)) another=$((user + 1))
  trap 'rm -rf "$scratch" "$scratch.ledger" /dev/shm/adapt-{"$user","$another"}' EXIT
  install -o "$user" -m u+sx "$(command -v id)" id 2>/dev/null || skip "there are no other users here"
  [[ $(./id -u) == "$user" ]] || skip "set-uid has no effect here"
}

test_set_uid_ignores_the_variables() {
  invent_users
  adapt_cc -DKERNEL=first "$worker" "$inputs/kernel.c" -o worker
  export ADAPT_REPORT=- ADAPT_POLICY=bad ADAPT_SHARE=bad
  ./worker fixed 200 2>said >output
  (($(grep -c '^adapt:' said) == 3)) || fail "$(cat said)"
  rm "$ADAPT_LEDGER"
  chown "$user" worker && chmod u+s worker
  [[ $(./worker fixed 200 2>&1) == "done" ]] || fail "$(./worker fixed 9 2>&1)"
  [[ ! -e $ADAPT_LEDGER ]] || fail "the caller has chosen the ledger"
  [[ $(stat -c '%u %a' "/dev/shm/adapt-$user") == "$user 600" ]] || fail "it has no ledger of its own"
}

test_set_uid_leaves_a_planted_ledger_alone() {
  invent_users
  adapt_cc "$worker" -o worker
  chown "$user" worker && chmod u+s worker
  local ledger=/dev/shm/adapt-$user
  install -o "$another" -m 666 /dev/null "$ledger"
  ./worker fixed 200 >output
  [[ ! -s $ledger ]] || fail "it uses another user's file"
  chmod a+x .
  install -o "$user" -m 600 /dev/null private
  ln -sf "$PWD/private" "$ledger"
  ./worker fixed 200 >output
  [[ ! -s private ]] || fail "it follows a link"
}

test_ledger_follows_a_change_of_user() {
  invent_users
  adapt_cc "$inputs/changes_user.c" -o changes
  env -u ADAPT_LEDGER ./changes "$user" "$another"
  [[ ! -e /dev/shm/adapt-$user && -s /dev/shm/adapt-$another ]] || fail "$(ls -l /dev/shm/adapt-*)"
}

"test_$2"
