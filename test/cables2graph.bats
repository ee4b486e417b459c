#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets stderr
load helpers
load named

PLAN=$FIXTURES/cables/plan.csv

# table ROW...: writes table.csv with these rows, each "device,port,device,port[,speed]".
table() { printf '%s\n' a_device,a_port,b_device,b_port,speed "$@" >table.csv; }

@test "cables2graph: a plan has exactly its cables, and gives its tree" {
	cables2graph --strict -o plan.graph "$PLAN"
	same "$(cables_of <plan.graph)" "$(sed 1d "$PLAN" | tr , ' ' | in_order)"
	same "$(leaves_of <plan.graph)" 'cn[01-02] cn[03-04]'
	same "$(grep -c '^link.*gbps=200$' plan.graph)" 8
	graph-lint plan.graph
}

@test "cables2graph: IDs and port numbers are fixed for good, whichever files are given" {
	table 'cn01,mlx5_0,Leaf1.example.org,Port 07' 'leaf1,swp3s1,core,Blade 16_Port 2/20' leaf1,uplink,core,Ethernet1/2
	same "$(cables2graph table.csv | grep -v '^begin\|^end' | tr '\t' '|')" 'adapter|H-0360f8bb6cf52d24|dev=mlx5_0|host=cn01|name=cn01
host|cn01
link|H-0360f8bb6cf52d24|1|S-0302527ad1fd9834|7
link|S-0302527ad1fd9834|2433|S-0357158e5547dbb4|27386
link|S-0302527ad1fd9834|51944|S-0357158e5547dbb4|2178
port|S-0302527ad1fd9834|7|label=Port 07
port|S-0302527ad1fd9834|2433|label=swp3s1
port|S-0302527ad1fd9834|51944|label=uplink
port|S-0357158e5547dbb4|2178|label=Ethernet1/2
port|S-0357158e5547dbb4|27386|label=Blade 16_Port 2/20
switch|S-0302527ad1fd9834|desc=Leaf1|name=Leaf1
switch|S-0357158e5547dbb4|desc=core|name=core'
	table 'CN01.example.org,MLX5_0,leaf1,7'
	same "$(cables2graph table.csv | grep ^link | tr '\t' '|')" 'link|H-0360f8bb6cf52d24|1|S-0302527ad1fd9834|7'
}

@test "cables2graph: labels that give one number stay two ports" {
	table cn01,eth1,leaf1,Te1/0/1 cn02,eth1,leaf1,Gi1/0/1
	cables2graph -o graph table.csv
	same "$(cables_of <graph)" $'cn01 eth1 leaf1 Te1/0/1\ncn02 eth1 leaf1 Gi1/0/1'
	same "$(grep ^link graph | cut -f 5 | sort -u | wc -l)" 2
}

@test "cables2graph: a table reads the same however a spreadsheet saved it" {
	cables2graph -o expected "$PLAN"
	alike() { cables2graph --strict -q | cmp - expected; }
	for separator in ';' '\t' '|' ' '; do tr , "$separator" <"$PLAN" | alike; done
	tr , '\t' <"$PLAN" | expand -t 12 | alike
	{ printf '\xef\xbb\xbf'; sed 's/$/\r/' "$PLAN"; } | alike
	{ printf 'sep=,\nHall "B, draft,,\n,,,\n'; sed 's/$/\n,,,,/' "$PLAN"; echo '# checked,by,the,night shift'; } | alike
	sed 's/[^,]*/"&"/g' "$PLAN" | alike
	sed 's/,/ , /g' "$PLAN" | alike
	awk -F , -v OFS=, '{ print "", $5, $4, $1, NR == 1 ? "note" : "", $3, $2 }' "$PLAN" | alike
	{ cat "$PLAN"; sed 1d "$PLAN" | awk -F , -v OFS=, '{ print $3, $4, $1, $2, $5 }'; } | alike
	{ head -n 5 "$PLAN"; sed 2,5d "$PLAN" | awk -F , -v OFS=';' '{ print $5, $1, $2, $3, $4 }'; } | alike
	head -c -1 "$PLAN" | alike
	sed -E 's/,([0-9]+),/,\1.0,/g' "$PLAN" | alike
}

@test "cables2graph: headers in the words of many tools" {
	local header
	for header in '#StartDevice,StartPort,EndDevice,EndPort' 'Device A,Termination A,Device B,Termination B' \
		'Side A,Termination A,Side B,Termination B' side_a_device,side_a_name,side_b_device,side_b_name \
		'A-Node Name,A-Port,Z-Node Name,Z-Port' 'A End Device,A End Port,B End Device,B End Port' \
		SRC_HOST,SRC_IF,DST_HOST,DST_IF device1,port1,device2,port2 'Name,HCA/Port,Name,Port' \
		host,interface,switch,port node,port,switch,port 'Server,NIC,Leaf,Leaf Port' from,from_port,to,to_port \
		device,port,peer_device,peer_port 'Local Device,Local Interface,Remote Device,Remote Interface' \
		hostname,port,neighbor,neighbor_port dev_a,port_a,dev_b,port_b; do
		echo "$header"
		same "$(printf '%s\n' "$header" cn01,mlx5_0,leaf1,5 | cables2graph | cables_of)" 'cn01 mlx5_0 leaf1 5'
	done
	same "$(printf '%s\n' switch_port,host_port,host,switch 5,1,cn01,leaf1 | cables2graph | cables_of)" 'cn01 1 leaf1 5'
}

@test "cables2graph: an NDT's adapters, blades, case and zeros" {
	same "$(cables2graph "$FIXTURES/cables/director.ndt" | cables_of)" 'CORE-A Blade 04_Port 1/1 LEAF-02 Port 21
CORE-A Blade 16_Port 2/20 LEAF-01 Port 21
GPU01 ibp11s0f0 LEAF-01 Port 1
GPU02 ibp11s0f0 LEAF-02 Port 1'
}

@test "cables2graph: NetBox's split cables count, and its power and management do not" {
	run --separate-stderr cables2graph --strict "$FIXTURES/cables/netbox.csv"
	same "$(cables_of <<<"$output")" 'cn01 ens1 leaf1 Ethernet1/1:1
cn02 ens1 leaf1 Ethernet1/1:2
cn03 ens1 leaf1 Ethernet2/1
cn03 ens2 leaf1 Ethernet2/2'
	holds "$stderr" 'skipped 1 row with nothing at one end'
	holds "$stderr" "oob1 as the management network, because BMCs or switches' management ports"
	same "$(cables2graph -q --management none "$FIXTURES/cables/netbox.csv" | grep -c ^link)" 6
}

@test "cables2graph: a rate counts where its unit is clear" {
	table a1,ib0,s,1,100G 'a2,ib0,s,2,25 Gb/s' a3,ib0,s,3,200000 a4,ib0,s,4,4xHDR a5,ib0,s,5,100 'a6,ib0,s,6,"2,5G"'
	same "$(cables2graph table.csv | grep ^link | sort -k 5n | cut -f 6 | paste -sd ' ')" \
		'gbps=100 gbps=25 gbps=200 gbps=200  gbps=2.5'
}

@test "cables2graph: hosts are told by ports or cabling, whatever the devices are called" {
	local case words
	for case in '2 mlx5_ swp' '2 mlx5_' '2 x swp' '1' '1 x y'; do
		echo "$case"
		read -ra words <<<"$case"
		shape tree pods=2 leaves=2 rails="${words[0]}" | with_ports "${words[1]:-}" "${words[2]:-}" |
			sed 's/cn/switch/; s/leaf/host/g; s/core/cn/' | as_table | cables2graph -o graph
		same "$(hosts_of <graph)" 'switch[0001-0016]'
	done
}

@test "cables2graph: it asks for --hosts where rails and core switches look alike" {
	shape tree pods=2 leaves=2 rails=2 | with_ports '' '' | as_table >table.csv
	refused 'name the hosts with --hosts' cables2graph table.csv
	same "$(cables2graph --hosts 'cn[0001-0016]' table.csv | leaves_of)" \
		'cn[0001-0004] cn[0005-0008] cn[0009-0012] cn[0013-0016]'
	echo login,1,leaf-1-1-1,9 >>table.csv
	refused 'name the hosts with --hosts' cables2graph table.csv
}

@test "cables2graph: a server that --hosts lacks does not become a switch" {
	table CN01,ib0,leaf1,1 cn02,ib0,leaf2,1 io1,ib0,leaf1,2 io1,ib1,leaf2,2
	run --separate-stderr cables2graph --hosts 'cn[01-02]' table.csv
	same "$(cables_of <<<"$output")" $'cn01 ib0 leaf1 1\ncn02 ib0 leaf2 1'
	holds "$stderr" 'hosts that --hosts does not name: io1'
}

@test "cables2graph: domains are dropped unless asked for, or all that tells two devices apart" {
	table cn01.a.org,ib0,sw.east.org,1 cn02,ib0,sw.west.org,1 cn03,ib0,10.0.0.1,1
	same "$(cables2graph table.csv | cables_of)" $'10.0.0.1 1 cn03 ib0\ncn01 ib0 sw.east.org 1\ncn02 ib0 sw.west.org 1'
	same "$(cables2graph --keep-domain table.csv | hosts_of)" 'cn01.a.org,cn[02-03]'
}

@test "cables2graph: a slow network is for management, and a slow leaf of the fabric is not" {
	table cn1,ens1,leaf1,swp1,100G cn1,eno1,tor,swp1,1G cn2,ens1,leaf1,swp2,100G cn2,eno1,tor,swp2,1G tor,swp9,leaf1,swp9,10G
	same "$(cables2graph -q table.csv | cables_of)" $'cn1 ens1 leaf1 swp1\ncn2 ens1 leaf1 swp2'
	table cn1,ens1,leaf1,swp1,100G cn1,ens2,leaf2,swp1,25G
	same "$(cables2graph -q table.csv | cables_of)" 'cn1 ens1 leaf1 swp1'
	printf '%s\n' leaf1,swp2,spine,swp1,100G leaf2,swp2,spine,swp2,100G >>table.csv
	same "$(cables2graph table.csv | grep -c ^link)" 4
}

@test "cables2graph: graph-export's CSV gives the same tree and the same cables" {
	sample_files
	cables2graph -o plan.graph "$FIXTURES/cables/director.ndt"
	shape torus sizes=3x3 | cabled -v seed=1 >torus.graph
	for graph in fabric plan torus; do
		graph-export --format csv -o first.csv $graph.graph
		cables2graph --strict -o again.graph first.csv
		topoconf-emit -q -o expected $graph.graph
		topoconf-emit -q again.graph | cmp - expected
		graph-export --format csv again.graph | cmp - first.csv
	done
	graph-export --format csv plan.graph | cables2graph | cmp - <(sed 's/\tplan_[^\t]*//g' plan.graph)
}

@test "cables2graph: that CSV also works without its IDs" {
	shape tree pods=2 rails=2 | cabled >graph
	same "$(graph-export --format csv graph | cut -d , -f 1-5,8-12 | cables2graph | leaves_of)" "$(leaves_of <graph)"
	graph-export --format csv graph | sed '3s/H-[0-9a-f]*//' >table.csv
	refused 'table.csv:3: each end needs an ID' cables2graph table.csv
}

@test "cables2graph: an option that cannot apply to that CSV is refused" {
	refused '--hosts does not apply' cables2graph --hosts cn01 "$FIXTURES/cables/exported.csv"
	refused '--management does not apply' cables2graph --management 'leaf*' "$FIXTURES/cables/exported.csv"
	cables2graph -o expected "$FIXTURES/cables/exported.csv"
	cables2graph --management none "$FIXTURES/cables/exported.csv" | cmp - expected
}

@test "cables2graph: a name stays text" {
	# shellcheck disable=SC2016
	table '"x Nodes=ALL",ib0,"$(reboot);sw",1' 'ALL,ib0,"$(reboot);sw",2' $'cn1,=1+1\e[2J,"$(reboot);sw",3'
	run --separate-stderr cables2graph table.csv
	holds "$stderr" "hosts whose names cannot be Slurm's (2)"
	lacks "$output" $'\e'
	topoconf-emit -q -o topology.conf <<<"$output"
	[[ $(grep -v '^#' topology.conf) =~ ^SwitchName=[A-Za-z0-9_-]+\ Nodes=cn1$ ]]
}

@test "cables2graph: a faulty table is refused with its line and its cause" {
	table cn1,ib0,leaf1,1 cn2,ib0,leaf1,'Port 01'
	refused 'table.csv:3: leaf1 "Port 01" is cabled to cn2 "ib0", but at table.csv:2 to cn1 "ib0"' cables2graph table.csv
	table leaf1,1,leaf1,1
	refused 'table.csv:2: leaf1 "1" is cabled to itself' cables2graph table.csv
	table cn1,ib0,leaf1,1 ,ib1,leaf2,1
	refused 'table.csv:3: each end needs a device and a port' cables2graph table.csv
	table 'cn1,"ib0,leaf1,1' cn2,ib0,leaf1,2
	refused 'table.csv:2: a quote that opens in this row is not closed' cables2graph table.csv
	table 'a,"1,2",b,"1,2,3"'
	refused '2 ports at one end and 3 at the other' cables2graph table.csv
	table
	refused 'no row under the header has a cable' cables2graph table.csv
	head -c -16 "$PLAN" >cut.csv
	refused 'cut.csv:9: the last row is cut short' cables2graph cut.csv
	sed 1d "$PLAN" >bare.csv
	refused 'header names two devices and two ports' cables2graph bare.csv
	tr , ' ' <"$FIXTURES/cables/director.ndt" >spaces.txt
	refused 'save the table with commas or tabs' cables2graph spaces.txt
}

@test "cables2graph: input past a limit is refused" {
	table "$(printf %0256d 1),ib0,leaf1,1"
	refused 'at most 255 bytes' cables2graph table.csv
	table
	seq -f 'cn%g,ib0,hub,' 8193 | awk '{ print $0 NR }' >>table.csv
	refused 'past the limit of 8192 on one device' cables2graph table.csv
	table
	printf 'cn1,ib0,leaf1,1,%01048576d\n' 1 >>table.csv
	refused 'past the limit of 1 MiB' cables2graph table.csv
}

@test "cables2graph: real plans are read, or refused with their cause" {
	need_shared
	cd "$SHARED/corpus/plans"
	same "$(cables2graph --strict ndt-director-switches.ndt | cut -f 1 | grep -v port | uniq -c | squeeze)" \
		$'1 begin\n3195 link\n164 switch\n1 end'
	same "$(cables2graph --strict ./*.ndt | grep -c ^link)" $((3195 + 2223))
	refused 'a port has one cable' cables2graph ndt-hosts.csv
	refused 'a port has one cable' cables2graph ndt-switches.csv
	refused Slingshot cables2graph slingshot-p2p.csv
	refused Slingshot cables2graph slingshot-p2p-dotted.csv
}

@test "cables2graph: real fabrics keep their trees through graph-export's CSV" {
	need_shared
	for name in ufm-director-putty.topo plafrim.ports selene-compute.topo; do
		ib2graph -q -o graph "$SHARED/corpus/ibnetdiscover/$name"
		topoconf-emit -q -o expected graph
		graph-export --format csv graph | cables2graph | topoconf-emit -q | cmp - expected
	done
}

@test "cables2graph: the manual's examples work" {
	cp "$PLAN" .
	run_examples man/cables2graph.1
}
