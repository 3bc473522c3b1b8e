#!/usr/bin/env bash
# Builds the library alone with Clang and with MinGW, unoptimized and with warnings as errors.
# usage: check_portability.sh [FOLDER], where the builds go.
set -euo pipefail

source=$(cd "$(dirname "$0")/.." && pwd)
folder=$(realpath -m "${1:-$source/build-portability}")

# A cross-compiler must not see the host's /usr/include, so it gets a folder with Boost alone.
mkdir -p "$folder/include"
ln -sfn /usr/include/boost "$folder/include/boost"

# build NAME CMAKE_OPTION...
build() {
  cmake -S "$source" -B "$folder/$1" -G Ninja --log-level=WARNING -DHONE_BUILD_TOOLS=OFF \
    -DCMAKE_COMPILE_WARNING_AS_ERROR=ON "${@:2}"
  cmake --build "$folder/$1" --parallel "${JOBS:-$(nproc)}"
}

build clang -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22
"$source/scripts/install_dependencies.sh" --mingw
PATH=$source/.cache/mingw/bin:$PATH build mingw --toolchain "$source/cmake/MinGW.cmake" -DHONE_BOOST_INCLUDE="$folder/include"
