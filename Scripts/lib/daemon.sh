# shellcheck shell=bash
# Runs a daemon for as long as a script does. Source it after setup.sh, with $programs set to the
# build folder. It sets $scratch and $socket, and on exit stops the script's background jobs.

: "${programs:?}"
scratch=$(mktemp -d)
socket=$scratch/parallaxd.sock

finish() {
    local job
    # Newest first, so that no client sees its server go.
    for job in $(jobs -p | tac); do
        kill "$job" 2>/dev/null || true
        wait "$job" 2>/dev/null || true
    done
    if [ -s "$scratch/log" ]; then cat "$scratch/log" >&2; fi
    rm -rf "$scratch"
}
trap finish EXIT
trap 'exit 0' INT TERM

is_running() { kill -0 "$1" 2>/dev/null; }

# names_sensor JSON: whether a report from `parallaxctl doctor` or `status` has a sensor in use.
names_sensor() { [[ $1 =~ \"(gyroscope|accelerometer)\":\{ ]]; }

has_sensor() {
    # Its exit status tells of problems, which may or may not leave a sensor to read.
    names_sensor "$("$programs/parallaxctl" doctor --json --socket "$scratch/none" 2>/dev/null)"
}

# start_daemon OPTION...: returns once it answers on $socket. If it exits, so does the script.
start_daemon() {
    # The log waits until the end, or it would scribble over a live view.
    "$programs/parallaxd" --socket "$socket" "$@" 2>"$scratch/log" &
    local daemon=$!
    until "$programs/parallaxctl" status --socket "$socket" &>/dev/null; do
        if ! is_running "$daemon"; then
            wait "$daemon"
            exit
        fi
        sleep 0.05
    done
}

# start_daemon_on_sensor_or_simulation OPTION...
# shellcheck disable=SC2120
start_daemon_on_sensor_or_simulation() {
    if has_sensor; then
        say "using this machine's sensors; tip the tablet"
        start_daemon "$@"
    else
        say "this machine has no motion sensor, so using the simulated tablet"
        start_daemon "$@" --simulate
    fi
}
