#!/bin/sh
# Remakes every chart in this folder. browser.png is the top of watch-full-1440.png, which the app's tests leave.
set -eu
cd "$(dirname "$0")/.."
all=target/plots
cargo run --release -- simulate scenarios/friday.toml --plots $all
cargo run --release -- sweep scenarios/friday.toml --vary demand=0.6:1.6:0.1 --target 'wait_p90<=20' --plots $all
cp $all/wait-by-time.png $all/capacity.png plots/
cargo run --release --example validation
