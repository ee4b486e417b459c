#!/usr/bin/env bash
# setup-kube.sh: installs etcd, kube-apiserver, kube-scheduler and kubectl for the tests, into
# $KUBE_ROOT. Debian has no API server, so they come from conda-forge. It needs micromamba and 650 MB.
set -eu
root=${KUBE_ROOT:-${XDG_CACHE_HOME:-$HOME/.cache}/topopipe/kube}

[[ ! -e $root/complete ]] || exit 0
if ! command -v micromamba >/dev/null; then
	echo 'setup: found no micromamba, so the tests against Kubernetes will be skipped' >&2
	exit 0
fi
echo "setup: installing Kubernetes into $root" >&2
micromamba create -y -q -p "$root" -c conda-forge etcd kubernetes-server kubernetes-client
touch "$root/complete"
