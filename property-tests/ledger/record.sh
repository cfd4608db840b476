#!/usr/bin/env bash
# record.sh PROGRAM RECORD: has Coq check both papers from an empty cache, and compares the outcome with the record.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
status=0
REGRETCHECK_CACHE=$scratch "$1" certify --timeout 900 --record "$scratch/formal.json" || status=$?
if ! diff "$2" "$scratch/formal.json"; then
  echo "The record differs. To bring it up to date: ./run certify --record proofs-check/formal.json"
  exit 1
fi
exit "$status"
