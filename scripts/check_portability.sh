#!/usr/bin/env bash
# Cross-builds the library for Windows with MinGW, unoptimized and with warnings as errors.
# usage: check_portability.sh [FOLDER], where the build goes.
set -euo pipefail

source=$(cd "$(dirname "$0")/.." && pwd)
folder=$(realpath -m "${1:-$source/build-portability}")

"$source/scripts/install_dependencies.sh" --mingw
PATH=$source/.cache/mingw/bin:$PATH

# A cross-compiler must not see the host's /usr/include, so it gets a folder with Boost alone.
mkdir -p "$folder/include"
ln -sfn /usr/include/boost "$folder/include/boost"

cmake -S "$source" -B "$folder/mingw" -G Ninja --log-level=WARNING --toolchain "$source/cmake/MinGW.cmake" \
  -DHONE_BUILD_TOOLS=OFF -DHONE_BOOST_INCLUDE="$folder/include" -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
cmake --build "$folder/mingw" --parallel "${JOBS:-$(nproc)}"
