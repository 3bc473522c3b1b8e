#!/usr/bin/env bash
# Checks the layout and lint of all the project's code, apart from what is generated.
# usage: lint.sh BUILD_FOLDER, which holds a compile_commands.json. Every check runs even if one fails.
set -uo pipefail

build=$(realpath "$1")
cd "$(dirname "$0")/.." || exit
status=0

files() { git ls-files --cached --others --exclude-standard -z -- "$@" ':!src/ir/generated'; }

# A part that the build skips has no compiler flags to check it with.
compiled_files() {
  files '*.c' '*.cpp' | while IFS= read -r -d '' file; do
    if grep -qF "/$file\"" "$build/compile_commands.json"; then printf '%s\0' "$file"; fi
  done
}

# Runs a command on the files that standard input names.
check() {
  echo "lint: $*"
  xargs -0 "$@" 2>&1 | sed -E '/^[0-9]+ warnings? generated/d' || status=1
}

check clang-format-22 --dry-run --Werror < <(files '*.c' '*.cpp' '*.h' '*.hpp')
check shellcheck < <(files '*.sh' '*.bash' .ci/run)
check mypy --strict --cache-dir .cache/mypy < <(files '*.py')
if command -v ruff >/dev/null; then
  check ruff check --quiet < <(files '*.py')
  check ruff format --quiet --diff < <(files '*.py')
else
  echo "lint: skipped ruff, which apt does not have"
fi
check -n 1 -P "$(nproc)" clang-tidy-22 --quiet -p "$build" < <(compiled_files)
exit "$status"
