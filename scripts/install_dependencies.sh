#!/usr/bin/env bash
# Installs what building and testing hone needs and this machine lacks, but for GCC and CMake; with --lint, the
# linters too, and with --mingw, the cross-compiler for Windows.
# With a conda tool on PATH the packages go from conda-forge into .cache/, and otherwise apt installs them.
set -euo pipefail

cache=$(cd "$(dirname "$0")/.." && pwd)/.cache
PATH=$cache/tools/bin:$cache/mingw/bin:$PATH:$cache/lint/bin
conda=$(command -v micromamba || command -v mamba || command -v conda || true)
missing=()

# need TEST ARGUMENT APT_PACKAGES CONDA_PACKAGES
need() {
  "$1" "$2" && return
  local packages
  if [[ $conda ]]; then read -ra packages <<<"$4"; else read -ra packages <<<"$3"; fi
  missing+=("${packages[@]}")
}

has_program() { command -v "$1" >/dev/null; }

has_mingw() { has_program x86_64-w64-mingw32-g++ && (($(x86_64-w64-mingw32-g++ -dumpversion | cut -c1-2) >= $1)); }

has_header() { [[ -e /usr/include/$1 || -e /usr/local/include/$1 || -e $cache/tools/include/$1 ]]; }

# The Khronos packages must come from one place, and conda-forge's replace any that predate Vulkan 1.4.
has_khronos() {
  has_program spirv-val || return
  [[ -z $conda || $(spirv-val --help) == *vulkan1.4* ]] || return
  local prefix pattern patterns
  prefix=$(dirname "$(dirname "$(realpath "$(command -v spirv-val)")")")
  read -ra patterns <<<"$1"
  for pattern in "${patterns[@]}"; do compgen -G "$prefix/$pattern" >/dev/null || return; done
}

install_with_apt() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update
  # Debian 12's default Boost predates flat maps, and it ships a newer one beside it.
  if apt-cache show libboost1.81-dev &>/dev/null; then missing=("${missing[@]/#libboost-dev/libboost1.81-dev}"); fi
  "${apt[@]}" install --yes --no-install-recommends --no-remove "${missing[@]}"
}

# install_missing CONDA_PREFIX
install_missing() {
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  if [[ $conda ]]; then
    local verb=create
    [[ -d $1/conda-meta ]] && verb=install
    "$conda" "$verb" --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${missing[@]}"
  elif has_program apt-get; then
    install_with_apt
  else
    echo "Found neither a conda tool nor apt. Install the packages above by hand; see docs/building.md." >&2
    exit 1
  fi
  missing=()
}

need has_program ninja ninja-build ninja
need has_program pkg-config pkg-config pkg-config
need has_program python3 python3 python
need has_header boost/unordered/unordered_flat_map.hpp libboost-dev libboost-headers
need has_header nlohmann/json.hpp nlohmann-json3-dev nlohmann_json
need has_header CLI/CLI.hpp libcli11-dev cli11
need has_header gtest/gtest.h libgtest-dev gtest
need has_khronos "bin/glslangValidator include/glslang include/spirv include/vulkan share/vulkan/icd.d/lvp_*" \
  "spirv-tools spirv-headers glslang-tools glslang-dev libvulkan-dev mesa-vulkan-drivers" \
  "spirv-tools spirv-headers glslang libvulkan-headers libvulkan-loader mesa-lavapipe"
install_missing "$cache/tools"

if [[ ${1-} == --lint ]]; then
  # Other versions lay code out differently, and have other checks.
  need has_program clang-format-22 clang-format-22 clang-format-22
  need has_program clang-tidy-22 clang-tidy-22 clang-tools=22
  need has_program shellcheck shellcheck shellcheck
  need has_program mypy mypy mypy
  need has_program ruff "" ruff
  install_missing "$cache/lint"
elif [[ ${1-} == --mingw ]]; then
  need has_mingw 15 g++-mingw-w64-x86-64-posix "gxx_impl_win-64>=15"
  install_missing "$cache/mingw"
fi
