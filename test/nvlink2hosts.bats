#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets $stderr, and the mocks expand their own words
load helpers

A=11111111-aaaa-4bbb-8ccc-000000000001
B=22222222-aaaa-4bbb-8ccc-000000000002
ZERO=00000000-0000-0000-0000-000000000000
HEADER='fabric.clusterUuid, fabric.cliqueId'

# "host=domain ...", with the two UUIDs as A and B.
domains() {
	nvlink2hosts "$@" | sed -n "s/$A/A/; s/$B/B/; s/\tnvlink//; s/^host\t//p" | paste -sd ' '
}

# gives DOMAINS ARGUMENT...
gives() {
	run --separate-stderr domains "${@:2}"
	same "$status $output" "0 $1"
}

ALL='a01 cpu01 gb01=A.32766 gb02=A.32766 gb03=A.32766 gb04=B.32766 gb05=B.32766 gb06=B.2 h01'

@test "a domain is the pair of cluster UUID and clique" {
	gives "$ALL" "$FIXTURES/nvlink/clush.txt"
	gives "$ALL" "$FIXTURES/nvlink/clush-b.txt"
}

@test "the CSV, -q and -q -x give the same" {
	gives gb01=A.7 "$FIXTURES/nvlink/log.txt"
	gives gb01=A.7 "$FIXTURES/nvlink/xml.txt"
	for rows in "$HEADER\n$A, 7" "$A, 7" "7, $A" "${A^^},7" "0, NVIDIA GB200, $A, 7" "$A;7" \
		"\xef\xbb\xbf$HEADER\r\n\r\n\"$A\",\"7\"\r" "\$ nvidia-smi --query-gpu=x,y\n$A, 07" \
		"index, fabric.cliqueId, power.draw [W], fabric.clusterUuid\n3, 7, 80, $A"; do
		printf '%b\n' "$rows" >gb01.csv
		gives gb01=A.7 gb01.csv
	done
}

@test "each reason to have no domain is one warning with a hostlist, and no failure" {
	cat >replies <<-END
		ok1: $A, 1
		zero1: $ZERO, 0
		zero2: $ZERO, 0
		na1: N/A, N/A
		na2: [N/A], [N/A]
		na3: Field "fabric.clusterUuid" is not a valid field to query.
		late1: fabric.state, $HEADER
		late1: In Progress, $A, 1
		lost1: $A, 1
		lost1: [GPU is lost], [GPU is lost]
		lost2: Unable to determine the device handle for GPU0000:01:00.0: Unknown Error
		split1: $A, 1
		split1: $A, 2
		split2: $A, 1
		split2: N/A, N/A
		cut1: $A, 1
		cut1: $A,
		off1: ssh: connect to host off1 port 22: No route to host
		clush: off[1-3] (3): exited with exit code 255
		pdsh@head: off4: ssh exited with exit code 255
	END
	gives 'cut1 late1 lost1 lost2 na1 na2 na3 off1 off2 off3 off4 ok1=A.1 split1 split2 zero1 zero2' replies
	same "${#stderr_lines[@]}" 7
	for words in 'is zero (2): zero[1-2]' '(N/A) (3): na[1-3]' 'with the fabric (1): late1' \
		'is lost (2): lost[1-2]' 'disagree (2): split[1-2]' 'cut short (1): cut1' 'be reached (4): off[1-4]'; do
		holds "$stderr" "$words"
	done
	refused 'disagree' nvlink2hosts --strict replies
}

@test "-q and its XML show an unfinished registration, an old driver and a cut" {
	for form in log xml; do
		sed 's/Completed/In Progress/' "$FIXTURES/nvlink/$form.txt" >replies
		gives gb01 replies
		holds "$stderr" 'has not registered'
		grep -vi 'clique\|uuid' "$FIXTURES/nvlink/$form.txt" >replies
		gives gb01 replies
		holds "$stderr" '(N/A)'
		sed '/[Cc]liqueId/q' "$FIXTURES/nvlink/$form.txt" >replies
		gives gb01 replies
		holds "$stderr" 'cut short'
	done
}

@test "a clique that a timeout may have cut gives no tag, unless another host has it" {
	run --separate-stderr nvlink2hosts "$FIXTURES/nvlink/cut-line.txt"
	same "$(grep -c '32766$' <<<"$output") $(grep gb08 <<<"$output")" $'7 host\tgb08'
	holds "$stderr" 'cut short (1): gb08'
	same "$({ cat "$FIXTURES/nvlink/cut-line.txt"; echo; } | nvlink2hosts -q)" "$output"
	printf '%s\n' "gb01: $A, 32766" "gb02: $A, 3" "gb02: $A, 3" >replies
	gives 'gb01=A.32766 gb02=A.3' --strict replies
	printf 'gb01: %s, 7\ngb02: %s, 7' "$A" "$A" >replies
	gives 'gb01=A.7 gb02=A.7' --strict replies
	printf '%s\n' "$HEADER, fabric.health.summary" "$A, 3" >gb01
	gives gb01 gb01
}

@test "an unhealthy host stays in its domain, with a warning" {
	run --separate-stderr nvlink2hosts "$FIXTURES/nvlink/unhealthy.txt"
	same "$(grep -c nvlink= <<<"$output") ${#stderr_lines[@]}" '8 1'
	holds "$stderr" 'warning: hosts whose NVLink fabric is not healthy (1): gb03'
	echo "gb01: Completed, Success, $A, 7, Limited Capacity" >rows
	sed '/ClusterUUID/a gb01:         Health\ngb01:             Summary : Unhealthy' "$FIXTURES/nvlink/log.txt" >log
	sed 's|</clusterUuid>|&<health><summary>Unhealthy</summary></health>|' "$FIXTURES/nvlink/xml.txt" >xml
	for form in rows log xml; do
		gives gb01=A.7 $form
		holds "$stderr" 'not healthy (1): gb01'
	done
}

@test "the recipe's fields show a GPU that has not registered, and a driver that lacks one is named" {
	printf 'gb01: %s\n' "fabric.state, fabric.status, $HEADER, fabric.health.summary" "Completed, Insufficient Resources, $A, 7, N/A" >replies
	echo 'gb02: Field "fabric.health.summary" is not a valid field to query.' >>replies
	gives 'gb01 gb02' replies
	holds "$stderr" 'has not registered with the fabric (1): gb01'
	holds "$stderr" '(1): gb02; leave fabric.health.summary out'
}

@test "the real clush, pdsh and dshbak frame it in ways that all read the same" {
	need clush pdsh dshbak
	mock smi "echo '$HEADER'
		case \$1 in gb[12]) echo '$A, 1' ;; gb3 | head) echo '$B, 1' ;; *) echo N/A, N/A ;; esac"
	local hosts='gb[1-3],head,x1' right='gb1=A.1 gb2=A.1 gb3=B.1 head=B.1 x1'
	for option in -S -b -bL -L; do
		clush -n -R exec -w "$hosts" $option smi %h >replies
		gives "$right" replies
	done
	pdsh -R exec -w "$hosts" smi %h >replies
	gives "$right" replies
	for option in -c --; do
		dshbak $option <replies >grouped
		gives "$right" grouped
	done
}

@test "without framing the file names the host, and an empty one did not answer" {
	mkdir saved
	echo "$A, 1" >saved/gb01.smi.csv
	echo "$A, 1" >saved/gb02
	touch saved/gb03
	gives 'gb01=A.1 gb02=A.1 gb03' saved
	holds "$stderr" 'did not answer (1): gb03'
	refused 'nothing says which host' nvlink2hosts <saved/gb02
}

@test "short and full names are one host" {
	printf '%s\n' "gb01.example.org: $A, 1" "GB01: $A, 1" >replies
	gives gb01=A.1 replies
	gives gb01.example.org=A.1 --keep-domain replies
}

@test "what cannot be read is refused with its cause" {
	echo " 7: $A, 1" >replies
	refused "srun -l" nvlink2hosts replies
	printf 'gb01: %s\n' 'name, fabric.clusterUuid' "GB200, $A" >replies
	refused 'needs both fabric.clusterUuid and fabric.cliqueId' nvlink2hosts replies
	echo "gb01: 80, $A, 1" >replies
	refused 'leave noheader out' nvlink2hosts replies
	echo 'gb01: Linux' >replies
	refused 'this is not the output of nvidia-smi' nvlink2hosts replies
	echo "n[0-65535]m[0-65535]: $A, 1" >replies
	refused 'past the limit of 1,000,000 hosts' nvlink2hosts replies
}

@test "a host's text never reaches the graph, and its XML opens no file" {
	echo "$A" >secret
	sed "s|SYSTEM .*|[<!ENTITY x SYSTEM \"$PWD/secret\">]>|; s|$A|\&x;|" "$FIXTURES/nvlink/xml.txt" >replies
	printf '%s\n' "gb02: $HEADER" "gb02: $A, 1 Nodes=ALL" "ALL: $A, 1" >>replies
	gives 'gb01 gb02' replies
}

@test "the real files give a domain for GB200 and GB300 alone" {
	need_shared
	nvlink2hosts -q -o graph "$SHARED/corpus/nvidia-smi"
	same "$(grep nvlink= graph | cut -f 2 | paste -sd ' ')" 'gb200 gb300 mock-gb200-fabric-degraded'
	for file in "$SHARED"/samples/gather/{clush,pdsh}*smi.txt; do
		gives "$ALL" "$file"
	done
}

@test "the manual's examples work" {
	mock clush "cat '$FIXTURES/nvlink/clush.txt'"
	run_examples man/nvlink2hosts.1
}
