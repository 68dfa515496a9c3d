#!/usr/bin/env bash
# The main job, with staygraph already installed. It writes demo.kg and demo.ttl into the current folder.
set -euo pipefail
run() { printf '\n$ staygraph %s\n' "$*"; staygraph "$@" --graph demo.kg; }

run build "$(dirname "$0")/data/hotels.jsonl"
# The hostel's record names only a district, so finding it in Thailand takes inference.
run query hotels-of-type -p place=Thailand
run explain "Paper Lantern Hostel" isLocated Thailand
run export -o demo.ttl
