#!/usr/bin/env bash
# Keeps the labels of Kubernetes nodes true to an InfiniBand fabric. Its arguments go to kube-emit.
#
# Install it as /usr/local/sbin/kube-nightly on a host of the fabric. Put this line into
# /etc/cron.d/kube-nightly; mail then comes only with a warning or an error:
#
#   17 3 * * * root PATH=/usr/local/bin:/usr/sbin:/usr/bin:/bin /usr/local/sbin/kube-nightly
#
# The account in KUBECONFIG needs the rights of kube-role.yaml.
set -eu -o pipefail
export KUBECONFIG=${KUBECONFIG:-/etc/topopipe/kubeconfig}
state=${STATE_DIRECTORY:-/var/lib/topopipe/kube}
mkdir -p "$state"

# For another fabric, change this line.
ibnetdiscover | ib2graph -q -o "$state/scan.graph"

# A dead cable or a silent switch must not change the tree, so put back what the scan missed.
# To forget hardware that is gone for good, delete known.graph.
known=$state/known.graph
[[ -e $known ]] || known=$state/scan.graph
graph-recall --all --known "$known" -o "$state/tonight.graph" "$state/scan.graph"

# If some nodes are not on the fabric, leave them out with -l, or each night brings a warning.
kubectl get nodes -o json >"$state/nodes.json"
kube-emit --cluster "$state/nodes.json" -o "$state/labels.json" "$@" "$state/tonight.graph" 2>&1 |
	sed '/^kube-emit: note: /d' >&2
kubectl apply --server-side --field-manager=topopipe -f "$state/labels.json" >/dev/null

# Only a scan that was accepted is remembered.
mv "$state/tonight.graph" "$state/known.graph"
