#!/usr/bin/env bats
# kube-emit with the real kubectl, kube-apiserver, etcd and kube-scheduler, on loopback.
# The server takes long to start, so all tests share one.
# shellcheck disable=SC2154 # bats sets $stderr
load helpers
load kube

EXAMPLES=$ROOT/pipelines/examples
PATH=$PATH:${KUBE_ROOT:-${XDG_CACHE_HOME:-$HOME/.cache}/topopipe/kube}/bin

missing_program() {
	local program
	for program in etcd kube-apiserver kube-scheduler kubectl openssl ss; do
		command -v "$program" >/dev/null || { echo "$program"; return; }
	done
}

# The server lasts until this file's end of a pipe is closed.
setup_file() {
	[[ -z $(missing_program) ]] || return 0
	cd "$BATS_FILE_TMPDIR" || return
	mkfifo ready stop
	# shellcheck disable=SC2016
	with-kube bash -c 'echo "$KUBECONFIG"; read -r' <stop >ready 3>&- &
	SERVER=$!
	exec {STOP}>stop
	read -r ADMIN <ready
	export ADMIN LEAST=$PWD/least KUBECACHEDIR=$PWD/cache
	KUBECONFIG=$ADMIN kubectl config view --flatten >"$LEAST"
	KUBECONFIG=$ADMIN kubectl apply -f "$EXAMPLES/kube-role.yaml"
	KUBECONFIG=$LEAST kubectl config set-credentials admin \
		--token "$(KUBECONFIG=$ADMIN kubectl -n kube-system create token topopipe --duration 8760h)"
}

teardown_file() {
	[[ -n ${SERVER:-} ]] || return 0
	echo >&"$STOP"
	wait "$SERVER"
}

setup() {
	set -o pipefail
	cd "$BATS_TEST_TMPDIR" || return
	if [[ -z ${ADMIN:-} ]]; then
		# CI installs them wherever it has micromamba.
		[[ -z ${CI:-} ]] || ! command -v micromamba || need "$(missing_program)"
		skip "$(missing_program) is not installed; packaging/setup-kube.sh installs Kubernetes"
	fi
	export KUBECONFIG=$LEAST
	admin delete --raw /api/v1/nodes >/dev/null
}

teardown() {
	[[ -z ${scheduler:-} ]] || { kill -KILL "$scheduler"; wait "$scheduler"; } 2>/dev/null || true
}

admin() { KUBECONFIG=$ADMIN kubectl "$@"; }

# Makes a node of each line, as for mknodes, with room for two pods.
create_nodes() {
	mknodes | jq '.items[] |= (del(.metadata.uid) | .status = {capacity: {pods: "2"}})' |
		admin create --validate=false -f - >/dev/null
}

nodes() { kubectl get nodes -o json; }

# label [ARGUMENT...]: the usual task.
label() {
	kube-emit -q --cluster <(nodes) "$@" | kubectl apply --server-side --field-manager=topopipe -f - >/dev/null
}

versions() { nodes | jq -r '.items[].metadata | "\(.name) \(.resourceVersion)"'; }

# check_fabric DUMP: all that a site relies on, with the least role. One host is not a node.
check_fabric() {
	ib2graph -q "$1" | graph-virtualize -q -o fabric.graph
	hosts_of fabric.graph | tr _ - | sed '$d; s/$/.cluster.example site.example\/row=7/' | create_nodes
	versions | cut -d ' ' -f 1 >names
	label fabric.graph
	nodes >nodes.json
	same "$(groups <(kube2graph nodes.json))" "$(groups --nodes "$(cut -d . -f 1 names | paste -sd ,)" fabric.graph)"
	same "$(places nodes.json | awk '{ print NF }' | sort -u | wc -l)" 1

	versions >before
	label fabric.graph
	same "$(versions)" "$(<before)"

	# The first host of the largest leaf goes to the second largest.
	read -r from to < <(awk '$1 == "member" && $3 == "host" { print $2 }' fabric.graph | uniq -c |
		sort -srn | awk 'NR <= 2 { print $2 }' | paste -s)
	host=$(awk -v from="$from" '$1 == "member" && $2 == from && $3 == "host" && !found++ { print $4 }' fabric.graph)
	sed "s/^member\t$from\thost\t$host\$/member\t$to\thost\t$host/" fabric.graph >moved.graph
	label moved.graph
	same "$(versions | grep -vxFf before | cut -d ' ' -f 1)" "${host,,}.cluster.example"

	nodes >nodes.json
	same "$(jq -r '.items[].metadata | select(.labels["site.example/row"] == "7").name' nodes.json)" "$(<names)"
	same "$(jq '.items | length' nodes.json)" "$(wc -l <names)"
}

@test "the sample fabric: labels apply, hold still, move alone, and leave others' labels and nodes be" {
	check_fabric "$EXAMPLES/fabric.txt"
}

@test "the same on a real director, whose hosts have capitals" {
	need_shared
	check_fabric "$SHARED/corpus/ibnetdiscover/ufm-director-putty.topo"
}

@test "the same on Taurus, whose tree is ragged" {
	need_shared
	[[ -n ${ALL_SIZES:-} ]] || skip 'the server takes minutes for 2,000 nodes; set ALL_SIZES=1'
	check_fabric "$SHARED/corpus/ibnetdiscover/tud-taurus.topo"
}

@test "the role can get, list and patch nodes, and no more" {
	for verb in get list patch; do kubectl auth can-i -Aq "$verb" nodes; done
	for words in 'create nodes' 'delete nodes' 'update nodes' 'list pods'; do
		# shellcheck disable=SC2086
		run -1 kubectl auth can-i -Aq $words
	done
}

@test "a node that has gone since the list was read is not made again, even by an administrator" {
	sample_files
	printf '%s\n' cn001 cn002 | create_nodes
	kube-emit -q --cluster <(nodes) -o labels.json fabric.graph
	admin delete node cn002
	run -1 admin apply --server-side --field-manager=topopipe -f labels.json
	same "$(kubectl get nodes -o name)" node/cn001
}

@test "a failed scan, an empty cluster and a refused scan apply nothing" {
	sample_files
	run -1 label fabric.graph
	holds "$output" 'the list has no nodes'
	hosts_of fabric.graph | create_nodes
	label fabric.graph
	versions >before
	run -1 label /dev/null
	holds "$output" 'no objects passed to apply'
	sed 's/cn00\([1-4]\)/x\1/g; s/cn04\([1-4]\)/cn00\1/g; s/x\([1-4]\)\b/cn04\1/g' fabric.graph >swapped.graph
	run -1 label swapped.graph
	holds "$output" 'more than the 10% of --max-change'
	same "$(versions)" "$(<before)"
}

@test "the server takes the values that any switch's name gives" {
	awkward_graph >awkward.graph
	hosts_of awkward.graph | create_nodes
	label awkward.graph
	same "$(nodes | places | cut -d ' ' -f 3 | sort -u | wc -l)" "$(hosts_of awkward.graph | wc -l)"
}

@test "kubectl diff is the dry run, fewer levels take labels off, and topograph's own labels are a conflict" {
	sample_files
	printf '%s\n' 'cn001 fabric.topograph.run/tier-0=theirs' 'cn009 fabric.topograph.run/tier-0=theirs' | create_nodes
	label fabric.graph
	dry_run() { kube-emit -q --cluster <(nodes) "$@" | kubectl diff --server-side --field-manager=topopipe -f -; }
	dry_run fabric.graph
	run -1 dry_run --levels 1 fabric.graph
	holds "$output" '-    topopipe/tier-2'
	label --levels 1 fabric.graph
	same "$(nodes | places | awk '{ print NF }' | uniq)" 2
	run -1 label --keys topograph --force fabric.graph
	holds "$output" conflict
	kube-emit -q --cluster <(nodes) --keys topograph --force fabric.graph |
		kubectl apply --server-side --field-manager=topopipe --force-conflicts -f -
}

@test "the manual's examples give what they show" {
	sample_files
	hosts_of fabric.graph | grep ^cn | create_nodes
	cp "$FIXTURES/kube/cloud.json" .
	run_examples man/kube-emit.1
	run_examples man/kube2graph.1
}

@test "the nightly job labels the nodes, and a night of dead cables and a failed scan change nothing" {
	shape tree pods=2 leaves=2 spines=1 cores=1 hosts=2 >cables
	seq -f 'cn%04g' 8 | create_nodes
	export STATE_DIRECTORY=$PWD/state
	mkdump cables >whole.txt
	mock ibnetdiscover "cat '$PWD/whole.txt'"
	run -0 bash "$EXAMPLES/kube-nightly.sh"
	same "$output" ''
	same "$(nodes | places | awk '{ print NF }' | uniq)" 4
	versions >before

	ib2graph whole.txt | awk '$1 == "switch" && /desc=core/ { print $2 }' >core
	mock ib2graph "'$BUILD/bin/ib2graph' | grep -vFf '$PWD/core' >\"\${!#}\""
	bash "$EXAMPLES/kube-nightly.sh"
	refused 'would be split' kube-emit --cluster <(nodes) state/scan.graph
	mock ibnetdiscover 'exit 1'
	run ! bash "$EXAMPLES/kube-nightly.sh"
	same "$(versions)" "$(<before)"
}

@test "the example's job is valid, and asks for a label that the nodes get" {
	sed -n '/^apiVersion: batch/,$p' "$EXAMPLES/kube-kueue.yaml" | admin create --dry-run=server -o json -f - >job.json
	same "$(jq -r '.spec.template.metadata.annotations[]' job.json)" topopipe/tier-0
}

# pods GROUP RULE: eight pods with a podAffinity or podAntiAffinity to each other, by leaf.
pods() {
	jq -n --arg group "$1" --arg rule "$2" '{apiVersion: "v1", kind: "List", items: [range(8) | {
		apiVersion: "v1", kind: "Pod", metadata: {name: "\($group)-\(.)", labels: {$group}},
		spec: {containers: [{name: "idle", image: "none"}], affinity: {($rule): {
			requiredDuringSchedulingIgnoredDuringExecution:
				[{labelSelector: {matchLabels: {$group}}, topologyKey: "topopipe/tier-0"}]}}}}]}'
}

# leaves_of GROUP: on how many leaves of the cabling its pods are. Each leaf has four hosts in a row.
leaves_of() {
	admin wait --for condition=PodScheduled --timeout 300s -l "group=$1" pods >/dev/null
	admin get pods -l "group=$1" -o json | jq '[.items[].spec.nodeName[2:] | (tonumber - 1) / 4 | floor] | unique | length'
}

@test "kube-scheduler puts pods with an affinity for tier-0 on one leaf, and others on eight" {
	shape tree leaves=12 hosts=4 | cabled >fabric.graph
	hosts_of fabric.graph | create_nodes
	label fabric.graph
	kube-scheduler --kubeconfig "$ADMIN" --leader-elect=false --secure-port 0 >scheduler.log 2>&1 3>&- &
	scheduler=$!
	pods near podAffinity | admin create -f -
	same "$(leaves_of near)" 1
	pods apart podAntiAffinity | admin create -f -
	same "$(leaves_of apart)" 8
}
