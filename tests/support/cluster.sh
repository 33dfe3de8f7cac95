# shellcheck shell=bash
# A cluster of three hosts in network namespaces: head (where the tests run), worker1 and worker2,
# with munge, Slurm and sshd. They share the machine's files, but for /srv, of which each worker
# has its own.

WORKERS=(worker1 worker2)
STATE=/run/cluster

# Runs the calling script again as the first process of new namespaces, with no route to any
# network. However that ends, the kernel removes all that it started and mounted.
enter_namespaces() {
    local root=()
    [[ ! ${IN_CLUSTER:-} ]] || return 0
    ((EUID == 0)) || root=(sudo)
    exec "${root[@]}" env IN_CLUSTER=1 BUILD="$BUILD" unshare --net --mount --uts --pid --kill-child \
        --mount-proc bash "$0" "$@"
}

# on_host WORKER COMMAND...: runs it there without using the network.
on_host() {
    nsenter --target "$(<"$STATE/$1/pid")" --net --mount --uts --wd="$PWD" "${@:2}"
}

wait_until() {
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"$'\n'"$(tail "$STATE"/*.log)"
        sleep 0.1
    done
}

# add_worker NAME ADDRESS
add_worker() {
    mkdir "$STATE/$1"
    unshare --net --mount --uts bash -ec "hostname $1; mount -t tmpfs none /srv
        echo \$\$ >$STATE/$1/pid; exec sleep infinity" &
    wait_until test -s "$STATE/$1/pid"
    ip link add "$1" master bridge up type veth peer name eth0 netns "$(<"$STATE/$1/pid")"
    on_host "$1" ip address add "$2/24" dev eth0
    on_host "$1" ip link set eth0 up
    on_host "$1" ip link set lo up
    echo "$2 $1" >>/etc/hosts
}

make_network() {
    local i
    mount -t tmpfs -o mode=755 none /run
    mkdir "$STATE"
    printf '%s\n' '127.0.0.1 localhost' '10.77.0.1 head staging' >"$STATE/hosts"
    mount --bind "$STATE/hosts" /etc/hosts
    hostname head
    ip link set lo up
    ip link add name bridge up type bridge
    ip address add 10.77.0.1/24 dev bridge
    for i in "${!WORKERS[@]}"; do add_worker "${WORKERS[i]}" "10.77.0.$((i + 2))"; done
}

has_idle_workers() {
    [[ $(sinfo --noheader --states=idle --format=%D) == "${#WORKERS[@]}" ]]
}

start_slurm() {
    local worker
    mkdir /run/munge "$STATE/slurmctld"
    mungekey --create --keyfile "$STATE/munge.key"
    munged --key-file "$STATE/munge.key" --log-file "$STATE/munge.log" --seed-file "$STATE/seed"
    export SLURM_CONF=$STATE/slurm.conf
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=head
SlurmUser=root
StateSaveLocation=$STATE/slurmctld
SlurmctldLogFile=$STATE/slurmctld.log
SlurmdSpoolDir=$STATE/%n/spool
SlurmdPidFile=$STATE/%n/slurmd.pid
SlurmdLogFile=$STATE/%n.log
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,sched_min_interval=0,batch_sched_delay=0
JobCompType=jobcomp/filetxt
JobCompLoc=$STATE/jobs
MailProg=/bin/true
MpiDefault=none
NodeName=$(IFS=, && echo "${WORKERS[*]}") CPUs=4
PartitionName=all Nodes=ALL Default=YES
END
    slurmctld
    for worker in "${WORKERS[@]}"; do on_host "$worker" slurmd; done
    wait_until has_idle_workers
}

# The keys are thrown away with the cluster, and ssh finds them through a wrapper on PATH.
start_sshd() {
    local worker
    mkdir /run/sshd "$STATE/bin"
    ssh-keygen -q -t ed25519 -N '' -f "$STATE/host_key"
    ssh-keygen -q -t ed25519 -N '' -f "$STATE/user_key"
    echo "* $(<"$STATE/host_key.pub")" >"$STATE/known_hosts"
    printf '#!/bin/sh\nexec %s -F none -i %s -o UserKnownHostsFile=%s -o BatchMode=yes "$@"\n' \
        "$(command -v ssh)" "$STATE/user_key" "$STATE/known_hosts" >"$STATE/bin/ssh"
    chmod +x "$STATE/bin/ssh"
    PATH=$STATE/bin:$PATH
    for worker in "${WORKERS[@]}"; do
        on_host "$worker" /usr/sbin/sshd -f /dev/null -h "$STATE/host_key" -E "$STATE/sshd.log" \
            -o AuthorizedKeysFile="$STATE/user_key.pub" -o PidFile=none -o UsePAM=yes \
            -o PasswordAuthentication=no -o SetEnv="PATH=$BUILD/bin:/usr/bin:/bin"
        wait_until ssh "$worker" true
    done
}

start_cluster() {
    PATH=$PATH:/usr/sbin:/sbin
    set -e
    make_network
    start_slurm
    start_sshd
    set +e
}
