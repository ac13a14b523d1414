#!/bin/sh
# Runs a command beside a real one-node Slurm, from Debian's slurm-wlm, munge and iproute2.
# It needs root. The daemons get a network, mounts and processes of their own, and end with it.
set -eu
if [ $$ != 1 ]; then
    exec unshare --net --mount --pid --kill-child --mount-proc sh "$0" "$@"
fi
ip link set lo up
ip addr add 127.0.0.2/8 dev lo

# Job steps lose SLURM_CONF, so all of this goes where Slurm looks by default.
S=/etc/slurm
mount -t tmpfs -o mode=755 slurm $S
mkdir $S/munge $S/state $S/spool
cat > $S/slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=$S/munge/socket
StateSaveLocation=$S/state
SlurmdSpoolDir=$S/spool
SlurmctldPidFile=$S/slurmctld.pid
SlurmdPidFile=$S/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=localhost CPUs=2 RealMemory=4000
PartitionName=main Nodes=ALL Default=YES State=UP
CONF

mungekey --create --keyfile $S/munge/key
munged --force --key-file $S/munge/key --socket $S/munge/socket --pid-file $S/munge/pid \
    --log-file $S/munge/log --seed-file $S/munge/seed
slurmctld -D > $S/slurmctld.log 2>&1 &
slurmd -D -N localhost > $S/slurmd.log 2>&1 &
timeout 60 sh -c 'until sinfo --noheader --states idle 2>/dev/null | grep -q idle; do sleep 0.5; done'
"$@"
