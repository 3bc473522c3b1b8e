#!/usr/bin/env bash
# Fuzzes hone, starting from the project's own shaders. Stops at the first finding, and keeps its input.
# usage: run.sh FUZZER WORK_FOLDER [LIBFUZZER_FLAGS]...
set -euo pipefail

fuzzer=$1 work=$2
shift 2
root=$(dirname "$0")/../..
mkdir -p "$work/seeds" "$work/corpus"

# A shader that needs options of its own, or newer tools, fails here and is no seed. Nor are the trees of
# calls that test a budget: their mutants grow 300-fold, which takes the sanitizers 5 seconds.
find "$root/tests/shaders" "$root/examples" -type f ! -name '*.txt' ! -name '*-their-budget-*' | while IFS= read -r source; do
  seed=$work/seeds/$(basename "$(dirname "$source")")-$(basename "$source")
  [[ $seed.spv -nt $source ]] && continue
  case $source in
    *.spvasm) spirv-as --target-env vulkan1.3 "$source" -o "$seed.spv" ;;
    *.hlsl) glslangValidator -V -D -Od -e main "$source" -o "$seed.spv" ;;
    */examples/*)
      glslangValidator -V -gV --target-env vulkan1.3 "$source" -o "$seed.debug.spv" &&
        glslangValidator -V -g "$source" -o "$seed.spv"
      ;;
    *) glslangValidator -V --target-env vulkan1.3 "$source" -o "$seed.spv" ;;
  esac >/dev/null 2>&1 || echo "skipped $source"
done

# Pipelines, as they are and with clip and cull distances emulated.
for stages in "vert frag" "vert geom frag" "vert tesc tese frag" "mesh frag"; do
  for emulation in 0 3; do
    for stage in $stages; do
      glslangValidator -V --target-env vulkan1.3 "$root/tests/fuzz/pipeline/seed.$stage" -o "$work/stage.spv" >/dev/null
      head -c 16 "$work/stage.spv"
      printf '%b' "\\0$([[ $stages == "$stage "* ]] && echo 0 || echo $emulation)"
      tail -c +18 "$work/stage.spv"
    done >"$work/seeds/${stages// /-}-$emulation.spv"
  done
done

exec "$fuzzer" -rss_limit_mb=2048 -timeout=5 -max_len=32768 -artifact_prefix="$work/" "$@" "$work/corpus" "$work/seeds"
