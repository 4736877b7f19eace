#!/usr/bin/env bash
# Usage: example_test.sh BUILD EXAMPLE REFERENCE [COMPILER FLAGS]...
# Installs the physics package outside the checkout and moves it. A copy of the example, built
# against it with each compiler and flags, must print what the program REFERENCE does.
set -euo pipefail

build=$1
example=$2
expected=$("$3")
shift 3
# Half the crate's side.
grep --fixed-strings 'rests 0.50 m up' <<<"$expected"

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
cmake --install "$build" --component physics --prefix "$scratch/first"
mv first "moved prefix"
cp -r "$example" example

# The program must not be able to supply the library's arithmetic.
nm --demangle "moved prefix"/lib*/libapsis_physics.a >symbols
if grep ' W ' symbols; then
  exit 1
fi

while (($#)); do
  cmake -S example -B "build$#" -G Ninja -DCMAKE_PREFIX_PATH="$scratch/moved prefix" \
    -DCMAKE_CXX_COMPILER="$1" -DCMAKE_CXX_FLAGS="$2"
  cmake --build "build$#"
  "build$#/falling_crate" | diff - <(echo "$expected")
  shift 2
done
