#!/usr/bin/env bats
load helpers

ZERO=fe80:0000:0000:0000
ONE=fe80:0000:0000:0001

# The ports mlx5_0 and mlx5_1 are on one fabric and mlx5_2 on another; the rest are of no use.
mock_tools() {
	mock ibstat 'port() { printf "CA \047%s\047\n\tPort 1:\n\t\tState: %s\n\t\tPort GUID: 0x%016x\n\t\tLink layer: %s\n" "$@"; }
		port mlx5_0 Active 16 InfiniBand; port mlx5_1 Active 17 InfiniBand; port mlx5_2 Active 32 InfiniBand
		port mlx5_3 Down 48 InfiniBand; port mlx5_4 Active 64 Ethernet; port hfi1_0 Active 80 InfiniBand'
	# shellcheck disable=SC2016
	mock ibnetdiscover 'cable() {
			printf "CA $2 1 0x%016x 4x HDR - SW 1 $2 0x%016x ( \047$1\047 - \047s\047 )\n" $3 $4
			printf "SW 1 $2 0x%016x 4x HDR - CA $2 1 0x%016x ( \047s\047 - \047$1\047 )\n" $4 $3
		}
		if [[ $3 == mlx5_2 ]]; then cable cn001 2 32 2; else cable cn001 2 16 1; cable cn048 3 17 1; fi'
	# shellcheck disable=SC2016
	mock ibroute 'printf "Unicast lids [0x0-0x2] of switch Lid 1 guid 0x%016x (s):\n" $((${2#*_} / 2 + 1))
		printf "0x0001 000\n0x0002 002\n2 valid lids dumped\n"'
	# shellcheck disable=SC2016
	mock ibqueryerrors 'guid=$((${3#*_} / 2 + 1))
		printf "Errors for 0x%x \"s\"\n GUID 0x%x port 2: [LinkDownedCounter == 7]\n" $guid $guid
		echo "## Summary: 3 nodes checked"; exit 1'
}

# simulated COMMAND...: runs it on the first host of fabric.txt.
simulated() { SIM_HOST=$(grep -m 1 -o 'H-[0-9a-f]*' fabric.txt) with-fabric fabric.txt "$@"; }

@test "ib-gather: the manual's examples work" {
	mock_tools
	# shellcheck disable=SC2016
	{
		mock clush 'bash -c "$2"'
		mock srun 'SLURMD_NODENAME=cn001 "${@:4}"'
		mock lstopo "cp '$FIXTURES/hwloc/v2.xml' \"\$3\""
		mock sudo '"$@"'
	}
	run_examples man/ib-gather.1
	[[ -s site/hwloc/cn001.xml && -s site/ib-raw/ib-subnet-$ZERO.txt ]]
}

@test "ib-gather: on a simulated fabric, graph-path agrees with ibtracert" {
	need ibsim opensm ibnetdiscover ibroute ibtracert
	shape tree pods=2 leaves=2 spines=2 cores=1 rails=2 hosts=1 | mkdump >fabric.txt
	cat >inside <<-'EOF'
		ib-gather --strict -o graph site && graph-path graph >paths || exit
		awk '$1 == "port" { lid[substr($4, 6)] = substr($5, 5) } $1 == "path" { print lid[$4], $5 }' graph paths |
			while read -r from to; do ibtracert -n "$from" "$to" || exit; done >traces
	EOF
	simulated bash inside
	awk '/^From/ { node = $3; path = "" }
		/^\[/ { path = path " " node $1; node = $3 }
		/^To/ { print path }' <(sed -E 's/^From ca/From x/; s/\{0x([0-9a-f]*)\}[^ ]*/\1/' traces) |
		sed -E 's/^ [^[]*//; s/\[([0-9]+)\]/:\1/g' >theirs
	sed -En 's/^path.*status=ok\tvia=H-[0-9a-f]*//p' paths | sed 's/,S-/ /g' >ours
	same "$(grep -c ^path paths) $(wc -l <theirs)" '48 48'
	same "$(<ours)" "$(<theirs)"
}

@test "ib-gather: a silent switch gives a warning, and under --strict nothing is saved" {
	need ibsim opensm ibnetdiscover ibroute
	shape tree leaves=2 spines=1 hosts=1 | mkdump >fabric.txt
	far=$(grep '^Switch.*leaf-1-2' fabric.txt | grep -o 'S-[0-9a-f]*')
	run -2 simulated bash -c "echo 'Error \"$far\" 100' >\$SIM_CONSOLE
		until ! ibnetdiscover 2>/dev/null | grep -q '^Switch.*$far'; do :; done; ib-gather --strict site"
	holds "$output" "subnet $ZERO may be incomplete"
	got=$(ls -A site)
	same "$got" ''
}

@test "ib-gather: each fabric is scanned once, even where two share a prefix" {
	mock_tools
	run -0 ib-gather --verbose site
	same "$(grep -c 'ibnetdiscover -p' <<<"$output")" 2
	same "$(cd site && find . -type f | sort)" "./ib-raw/ib-counters-$ZERO.txt
./ib-raw/ib-counters-${ZERO}_mlx5_2_1.txt
./ib-raw/ib-subnet-$ZERO.txt
./ib-raw/ib-subnet-${ZERO}_mlx5_2_1.txt
./ib-raw/ibroutes-$ZERO/ibroute-$ZERO-1.txt
./ib-raw/ibroutes-${ZERO}_mlx5_2_1/ibroute-${ZERO}_mlx5_2_1-1.txt"
	same "$(ib-extract --strict site | grep -c ^route)" 4
}

@test "ib-gather: a fabric is saved once, whichever ports reach it" {
	mock_tools
	ib-gather --force-subnet mlx5_0:1 --force-subnet mlx5_1:1 --force-subnet mlx5_2:1 site
	same "$(cd site/ib-raw && echo ib-subnet-*)" "ib-subnet-$ZERO.txt ib-subnet-${ZERO}_mlx5_2_1.txt"
	ib-gather --force --force-subnet mlx5_2:1 site
	same "$(cd site/ib-raw && echo *)" "ib-counters-$ZERO.txt ib-subnet-$ZERO.txt ibroutes-$ZERO"
}

@test "ib-gather: a table that stops early fails the run, and one without its top LID does not" {
	mock_tools
	ib-gather site
	cp -a site before
	mock stops 'ibroute "$@" | head -n 2'
	mock omits 'ibroute "$@" | sed s/-0x2/-0x40/'
	refused "switch LID 1 on subnet $ZERO is incomplete" ib-gather --force --ibroute stops site
	diff -r before site
	ib-gather -q --force --ignore-errors --ibroute stops site
	same "$(ib-extract -q site | grep -c ^route)" 2
	ib-gather --force --strict --ibroute omits site
}

@test "ib-gather: the XML gives the ports where ibstat does not, and shows subnets out of reach" {
	mock_tools
	mock ibstat 'exit 1'
	refused 'no active InfiniBand port' ib-gather site
	mkdir xml
	sed "s/login1.example.org/$HOSTNAME/" "$FIXTURES/hwloc/v2.xml" >"xml/$HOSTNAME.xml"
	sed "s/$ZERO/$ONE/; s/0e5/0f5/" "$FIXTURES/hwloc/v2.xml" >xml/far.xml
	run -0 ib-gather --hwloc-dir xml --dry-run --sudo site
	holds "$output" 'sudo ibnetdiscover -p -C mlx5_0 -P 1'
	holds "$output" "no port of this host is on subnet $ONE; gather that from login1"
	[[ ! -e site ]]
}

@test "ib-gather: only --force replaces a subnet, and other subnets stay" {
	mock_tools
	ib-gather --force-subnet mlx5_0:1 site
	ib-gather --force-subnet $ONE:mlx5_2:1 site
	cp -a site before
	touch "site/ib-raw/ibroutes-$ZERO/stale"
	refused 'give --force' ib-gather --force-subnet mlx5_0:1 site
	ib-gather --force --force-subnet mlx5_0:1 site
	diff -r before site
	refused 'needs [SUBNET:]DEVICE:PORT' ib-gather --force-subnet ../x:1 site
}

@test "ib-gather: a failed or interrupted run leaves the earlier data whole" {
	mock_tools
	ib-gather site
	cp -a site before
	mock broken 'echo no umad >&2; exit 255'
	mock empty true
	mock cut-short 'ibnetdiscover "$@" | head -n 1'
	# shellcheck disable=SC2016
	mock interrupt 'kill $PPID; ibroute "$@"'
	refused 'failed with status 255: no umad' ib-gather --force --ibnetdiscover broken site
	refused 'failed with status 255' ib-gather --force --ibroute broken site
	refused 'is unusable' ib-gather --force --ibroute empty site
	refused 'is unusable' ib-gather --force --ibnetdiscover cut-short site
	refused 'no subnet could be scanned' ib-gather --force --ignore-errors --ibnetdiscover broken site
	run -143 ib-gather --force --ibroute interrupt site
	diff -r before site
}

@test "ib-gather: --ignore-errors keeps the answers that are usable" {
	mock_tools
	# shellcheck disable=SC2016
	mock grumpy '[[ $2 != mlx5_0 ]] || ibroute "$@"; exit 1'
	ib-gather -q --ignore-errors --ibroute grumpy -o graph site
	same "$(grep ^route graph | cut -f 2 | uniq)" S-0000000000000001
}

@test "ib-gather: counters reach the graph, and a run that gets none keeps no older ones" {
	mock_tools
	ib-gather --strict -o graph site
	same "$(grep count_link_downed_counter=7 graph | cut -f 2,3 | xargs)" 'S-0000000000000001 2 S-0000000000000002 2'
	mock broken 'echo no umad >&2; exit 255'
	mock garbled 'ibqueryerrors "$@" | sed s/==/=/'
	for program in broken garbled true absent; do
		ib-gather --force site
		run -0 ib-gather --force --strict --ibqueryerrors $program -o graph site
		holds "$output" "no counters of subnet $ZERO were saved"
		lacks "$(<graph)" count_
	done
	run -0 ib-gather --force --verbose --no-counters site
	lacks "$output" ibqueryerrors
}

@test "ib-gather: the real ibqueryerrors' counter ends on its port" {
	need ibsim opensm ibnetdiscover ibroute ibqueryerrors
	shape tree leaves=2 spines=1 hosts=1 | mkdump >fabric.txt
	adapter=$(grep '^Ca.*cn0002' fabric.txt | grep -o 'H-[0-9a-f]*')
	simulated bash -c "echo 'PerformanceSet \"$adapter\"[1] PortCounters.PortRcvErrors=9' >\$SIM_CONSOLE
		until ibqueryerrors --skip-sl | grep -q RcvErrors; do :; done; ib-gather --strict -o graph site"
	port=$(grep count_port_rcv_errors=9 graph | cut -f 2)
	grep "^adapter.$port.*host=cn0002" graph
}

@test "ib-gather: --sleep pauses between queries" {
	mock_tools
	mock sleep 'echo "$@" >>slept'
	ib-gather --sleep 0.5 site
	same "$(xargs <slept)" '0.5 0.5 0.5 0.5 0.5'
	refused 'needs a number' ib-gather --sleep soon site
}

@test "ib-gather: progress shows on a terminal only" {
	need script
	mock_tools
	got=$(ib-gather site 2>&1)
	same "$got" ''
	holds "$(script -qec 'ib-gather --force site' /dev/null </dev/null)" 'routes of switch 1 of 1'
}
