# shellcheck shell=bash
# The tests of ./dev that are too slow for CI. They use its functions and variables.
# shellcheck disable=SC2154

# test_soak [SEEDS]
test_soak() {
  local seeds=${1:-10000}
  configure release release ON
  compile release --target trials_test
  cd "$root" || return
  local share=$(((seeds + jobs - 1) / jobs))
  for ((first = 1; first <= seeds; first += share)); do echo "$first-$((first + share - 1))"; done |
    xargs -P "$jobs" -I{} env LAIR_TEST_SEEDS={} build/release/tests/trials_test --gtest_filter='FaultSimulation.*'
}

# test_fuzz [SECONDS] [TARGET...]
test_fuzz() {
  local seconds=${1:-300} target status=0
  local targets=("${@:2}")
  if ((${#targets[@]} == 0)); then targets=(session world tiled moving_ai journal); fi
  configure clang clang ON
  compile clang --target lair-fuzz
  cd "$root" || return
  for target in "${targets[@]}"; do
    local corpus=${XDG_CACHE_HOME:-$HOME/.cache}/lair/fuzz/$target
    mkdir -p "$corpus"
    LAIR_FUZZ_TARGET=$target build/clang/bin/lair-fuzz -max_total_time="$seconds" -timeout=30 -max_len=16384 \
      -artifact_prefix="build/clang/$target-" -print_final_stats=1 -verbosity=0 "$corpus" || status=1
  done
  return "$status"
}

# What g++ recorded in a release build must verify in a debug build by clang.
test_portable() {
  build_programs
  configure clang clang ON
  compile clang --target lair
  cd "$root/client_test/e2e" || return
  LAIR_TEST_OTHER_LAIR=$root/build/clang/bin/lair "$python" -B -m unittest -v portable
}
