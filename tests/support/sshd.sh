# shellcheck shell=bash
# A throwaway sshd on loopback, for the user who runs the tests.

# start_sshd FOLDER: sets SSH to a launcher that logs in to it, and SSHD_PID, for the caller to kill.
start_sshd() {
    local folder=$1 port tries
    ssh-keygen -q -t ed25519 -N '' -f "$folder/host_key"
    ssh-keygen -q -t ed25519 -N '' -f "$folder/user_key"
    # As root it insists on this folder, which its service would have made.
    if ((EUID == 0)); then mkdir -p /run/sshd; fi
    for ((tries = 0; tries < 20; tries++)); do
        port=$((20000 + RANDOM % 10000))
        : >"$folder/log"
        /usr/sbin/sshd -D -f /dev/null -E "$folder/log" -h "$folder/host_key" \
            -o "ListenAddress 127.0.0.1:$port" -o "AuthorizedKeysFile $folder/user_key.pub" \
            -o 'PidFile none' -o 'StrictModes no' -o 'AuthenticationMethods publickey' \
            -o 'PermitUserRC no' -o "SetEnv HOME=$folder" &
        SSHD_PID=$!
        while kill -0 "$SSHD_PID" 2>/dev/null; do
            if grep -q 'Server listening' "$folder/log"; then break 2; fi
            sleep 0.02
        done
    done
    kill -0 "$SSHD_PID" || { cat "$folder/log" >&2 && return 1; }
    echo "[127.0.0.1]:$port $(<"$folder/host_key.pub")" >"$folder/known_hosts"
    # shellcheck disable=SC2034
    SSH="ssh -F /dev/null -p $port -i $folder/user_key -o IdentitiesOnly=yes -o IdentityAgent=none \
-o BatchMode=yes -o KexAlgorithms=curve25519-sha256 -o UserKnownHostsFile=$folder/known_hosts 127.0.0.1"
}
