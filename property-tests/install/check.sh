#!/usr/bin/env bash
# check.sh SOURCE BUILD: installs an existing build, moves the result, and uses it as a stranger would.
set -euo pipefail
source=$1 build=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cmake --install "$build" --prefix staged >/dev/null
mv staged prefix
if grep -rIF -e "$source" -e "$build" prefix/lib; then
  echo "The installed files refer to the checkout." >&2
  exit 1
fi
prefix/bin/regretcheck verify trade --only equation-5-plateau

cp -r "$source/docs/examples/consumer" .
cmake -S consumer -B consumer/build -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix"
cmake --build consumer/build
consumer/build/consumer | grep -E '^regret [0-9]'
