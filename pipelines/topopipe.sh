#!/usr/bin/env bash
# topopipe: list the commands by job.

commands() {
	cat <<'EOF'
topopipe tells your scheduler which nodes are close, and tells you which cables are bad.
Each job is a command of its own. To start on InfiniBand:

  ibnetdiscover | ib2topoconf -o topology.conf
  ibnetdiscover | ib2graph | graph-lint

Tell Slurm
  ib2topoconf        make topology.conf from ibnetdiscover, in one command
  topoconf-update    keep the file current from cron, safely
  topoconf-emit      make topology.conf or topology.yaml from any graph
  topoconf-check     see if Slurm accepts a file, and if it fits the cables
  topoconf-diff      see what a new file changes for Slurm
  switch-report      show users the nodes under each leaf switch

Tell Kubernetes
  kube-emit          label the nodes, for Kueue, KAI, Volcano or Slinky

Find bad cables
  graph-lint         list the faults, the hosts to drain, or a work order
  graph-diff         see what changed between two scans
  graph-export       make a web page, a picture, JSON or CSV

Ask about the fabric
  graph-stat         show its size, bandwidth and oversubscription
  graph-dist         count the hops between hosts or switches
  graph-path         follow the routes, and count the load on each cable
  hilbert-rank       order the hosts of a job, and write its host file

Make a graph from
  ib2graph           InfiniBand: ibnetdiscover, iblinkinfo or OpenSM
  lldp2graph         Ethernet: the LLDP neighbours of hosts and switches
  opa2graph          Omni-Path: opareport
  nvlink2hosts       NVLink: nvidia-smi
  cables2graph       a cabling plan or an inventory
  ibcounters2graph   InfiniBand's error counters
  ibroute2graph      InfiniBand's forwarding tables
  ib-gather          a live InfiniBand fabric: save cables, routes and counters
  ib-extract         a directory that ib-gather saved
  hwloc2hosts        the XML of lstopo
  netloc2graph       the nodes files of netloc
  sinfo2hosts        Slurm's nodes
  topoconf2graph     Slurm's topology
  kube2graph         the labels of Kubernetes nodes, also a cloud's

Change a graph
  graph-merge        join several graphs
  graph-select       keep or drop hosts, adapters and subnets
  graph-recall       put back what a scan missed
  graph-virtualize   fold the cabling into a tree

Each command has --help and a man page. 'man topopipe' shows the first steps.
EOF
}

case $* in
'' | -h | --help) commands || exit 2 ;;
-V | --version) echo 'topopipe (topopipe) @VERSION@' || exit 2 ;;
*)
	echo "topopipe: each job is a command of its own, such as ib2graph; run 'topopipe' alone to list them" >&2
	exit 2
	;;
esac
