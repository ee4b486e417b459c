# shellcheck disable=SC2154
load helpers

# fabric SHAPE...: makes dump.txt and fabric.graph.
fabric() { shape "$@" | mkdump >dump.txt && ib2graph -o fabric.graph dump.txt; }

# The lines that Slurm reads.
emit() { topoconf-emit -q "$@" | grep -v '^ *#'; }

# Turns lines of "SWITCH host|virtual MEMBER..." into a graph.
tree() {
	awk -v OFS='\t' '{
		print "virtual", $1, "level=0"
		for (i = 3; i <= NF; i++) {
			if ($2 == "host")
				print "host", $i
			print "member", $1, $2, $i
		}
	}'
}

# Two pods of two leaves, as a site might name them.
by_hand() {
	cat <<-'END'
		SwitchName=a Nodes=cn[0001-0004]
		SwitchName=b Nodes=cn[0005-0008]
		SwitchName=c Nodes=cn[0009-0012]
		SwitchName=d.1 Nodes=cn[0013-0016]
		SwitchName=east Switches=a,b
		SwitchName=west Switches=c,d.1
		SwitchName=top Switches=east,west
	END
}

# The hosts below each virtual switch of a graph, by name.
groups() { graph-select -q "$@" | grep '^member' | grep -v $'\tswitch\t'; }

@test "the manual's examples work" {
	sample_files
	run_examples man/topoconf-emit.1
}

@test "it writes children first, under a header, saying what each switch stands for" {
	fabric tree leaves=2
	same "$(topoconf-emit fabric.graph)" "# Written by topopipe.
# switch leaf-1-1-1
SwitchName=leaf-1-1-1 Nodes=cn[0001-0004]
# switch leaf-1-2-1
SwitchName=leaf-1-2-1 Nodes=cn[0005-0008]
# 2 switches: spine-1-[1-2]
SwitchName=up1-leaf-1-1-1 Switches=leaf-1-1-1,leaf-1-2-1"
	same "$(topoconf-emit --no-comments fabric.graph | grep '#')" '# Written by topopipe.'
}

@test "LinkSpeed is the bandwidth upwards, and at the root downwards" {
	fabric tree leaves=3 cables=2
	same "$(emit --link-speed fabric.graph | sed 's/.*LinkSpeed=//' | xargs)" '800 800 800 2400'
}

@test "it links only libc, and libyaml where the build found it" {
	[[ -z ${SANITIZED:-} ]] || skip 'the sanitizers have libraries of their own'
	ldd "$BUILD/bin/topoconf-emit" >libraries
	run -1 grep -vE 'vdso|ld-linux|lib[cm]\.so|libyaml' libraries
}

@test "a previous YAML is read with no other command at hand" {
	by_hand | topoconf2graph -o g
	topoconf-emit -o t.yaml g
	cp "$BUILD/bin/topoconf-emit" .
	tree <<<'s host cn0001 cn0002 cn0003' >today
	PATH=/nowhere ./topoconf-emit --format yaml --previous t.yaml today | grep -v '#' >got
	same "$(cat got)" "$(grep -v '#' t.yaml)"
}

@test "a graph without hosts is refused, and nameless adapters point to the name map" {
	refused 'no hosts' topoconf-emit <(printf 'begin\tgraph/1\nend\tgraph/1\n')
	printf '%s\n' 'a:1 leaf' 'a:1 = MT25408 ConnectX Mellanox Technologies' | mkdump | ib2graph -q -o g
	refused --node-name-map topoconf-emit g
}

@test "the order of a dump's records and its LIDs change no byte" {
	fabric tree pods=2 leaves=3 rails=2
	for seed in 1 2 3 4 5; do
		awk -v RS= -v seed=$seed 'BEGIN { srand(seed) } { gsub(/\n/, "|"); print rand(), $0 "|" }' dump.txt |
			sort | cut -d' ' -f2- | tr '|' '\n' | sed -E "s/lid ([0-9]+)/lid $seed\\1/g" >other.txt
		run -1 cmp -s dump.txt other.txt
		same "$(ib2graph other.txt | topoconf-emit --link-speed)" "$(topoconf-emit --link-speed fabric.graph)"
	done
}

@test "losing any one uplink, spine or core changes only comments and LinkSpeed" {
	fabric tree pods=2 leaves=3 spines=3
	while read -r near far _; do
		for loss in "cables=^$near $far\$" "devices=^$far\$"; do
			same "$(silence -v "$loss" dump.txt | ib2graph | emit)" "$(emit fabric.graph)"
		done
	done < <(shape tree pods=2 leaves=3 spines=3 | grep -v :)
}

@test "hostlists of awkward names come back through scontrol" {
	need slurmctld scontrol
	awk 'BEGIN {
		srand(1)
		print "n8\nn09\nn10\nn011\nn\nn1\nn1-ib\nn99999999999999999999\nn18446744073709551616"
		split("n,n0,r1n,r01n,N,a-,a.b,n1-ib,x_,n123456789012345678,n999999999999999999", prefix, ",")
		for (i = 0; i < 1500; i++)
			printf "%s%0" int(1 + rand() * 3) "d%s\n", prefix[int(1 + rand() * 11)],
				rand() * (rand() < 0.5 ? 15 : 120), rand() < 0.1 ? "-ib" : ""
	}' | sort -u >names
	awk '{ print "leaf" (NR < 400 ? NR % 3 : 3), "host", $1 }' names | tree | emit | sed 's/.*Nodes=//' >lists
	echo 'SwitchName=s Nodes=n1' >t.conf
	same "$(with-slurm t.conf n1 xargs -a lists -n 1 scontrol show hostnames | sort)" "$(cat names)"
}

@test "--nodes leaves out other hosts, unplaces missing nodes, and reports both" {
	fabric tree pods=2 leaves=2
	run --separate-stderr topoconf-emit --no-comments --nodes 'cn[0001-0002,0009-0016],eth[1-2]' fabric.graph
	same "$output" '# Written by topopipe.
SwitchName=leaf-1-1-1 Nodes=cn[0001-0002]
SwitchName=leaf-2-1-1 Nodes=cn[0009-0012]
SwitchName=leaf-2-2-1 Nodes=cn[0013-0016]
SwitchName=unplaced Nodes=eth[1-2]
SwitchName=up1-leaf-2-1-1 Switches=leaf-2-1-1,leaf-2-2-1
SwitchName=up2-leaf-1-1-1 Switches=leaf-1-1-1,up1-leaf-2-1-1'
	holds "$stderr" 'cn[0003-0008]'
	holds "$stderr" 'eth[1-2]'
	same "$(emit --nodes cn0001,eth1 --no-unplaced fabric.graph)" 'SwitchName=leaf-1-1-1 Nodes=cn0001'
}

@test "names match loosely only where that is unique, and Slurm's spelling is written" {
	tree <<<'s host A1 b1-ib c1-IB0 d1 d1-ib e1-ib0 e1-ib f1' >g
	same "$(emit --nodes a1,b1,c1,d1,e1,F1-ib g)" 'SwitchName=s Nodes=F1-ib,a1,b1,c1,d1
SwitchName=unplaced Nodes=e1'
}

@test "--rename maps the rest, and no match at all shows both spellings" {
	tree <<<'s host ib1 ib2 ib3' >g
	refused 'the fabric has ib[1-3] and Slurm has n[1-3]' topoconf-emit --nodes 'n[1-3]' g
	printf '\xef\xbb\xbf# old new\r\nib[1-2]\tn[1-2]\r\n\r\nib3 n3 # odd one\r\n' >map
	same "$(emit --nodes 'n[1-3]' --rename map g)" 'SwitchName=s Nodes=n[1-3]'
	refused ':1: 2 hosts for 1 node' topoconf-emit --rename <(echo 'ib[1-2] n1') g
	refused ':2: ib1 is renamed twice' topoconf-emit --rename <(printf 'ib1 a\nib1 b\n') g
	refused ':1: expected' topoconf-emit --rename <(echo ib1) g
}

@test "--extra is appended unchanged, and its nodes and names appear nowhere else" {
	tree <<<$'s host n1 n2\nt host n3\ntop virtual s t' >g
	printf '# ours\nswitchname=t   Nodes=n2,e1\nSwitchName=all Switches=top,t' >extra
	topoconf-emit --nodes 'n[1-3],e1' --extra extra -o t.conf g
	same "$(tail -n +2 t.conf)" "SwitchName=s Nodes=n1
SwitchName=t-2 Nodes=n3
SwitchName=top Switches=s,t-2
$(cat extra)"
	same "$(topoconf-emit --nodes 'n[1-3],e1' --extra extra --previous t.conf g)" "$(cat t.conf)"
}

@test "an --extra that Slurm would refuse is refused" {
	tree <<<'s host n1' >g
	for lines in 'SwitchName=x Switches=nowhere' 'SwitchName=x Nodes=a Level=1' 'SwitchName=x' \
		'BlockName=b Nodes=a' 'my switches' $'SwitchName=x Nodes=a\nSwitchName=x Nodes=b'; do
		echo "$lines" >extra
		refused extra topoconf-emit --extra extra g
	done
}

@test "whatever a graph holds, a real slurmctld loads the file" {
	need slurmctld
	{
		tree <<-END
			unplaced host n1
			both host n2
			both virtual unplaced empty s[1-9999] s99999999999999999999 $(printf 'x%.0s' {1..80})
			empty host
			s[1-9999] host n3 n[1-9999] a,b -n n1
			s99999999999999999999 host n4
			$(printf 'x%.0s' {1..80}) host n5
			deep0 virtual both
		END
		for level in {1..30}; do
			tree <<<"side$level host m$level"$'\n'"deep$level virtual deep$((level - 1)) side$level"
		done
		printf '%s\n' 'virtual|a Switches=x\n#|level=0' 'host|n6' 'member|a Switches=x\n#|host|n6' \
			'host|b Nodes=c' 'member|a Switches=x\n#|host|b Nodes=c' | tabs
	} >g
	topoconf-emit -o t.conf g
	run -0 topoconf-check --slurm-version strictest --nodes 'n[1-6],m[1-30]' t.conf
	run -0 with-slurm t.conf 'n[1-6],m[1-30]' scontrol show topology
	holds "$output" Level=20
	lacks "$output" Level=21
}

@test "a cycle is refused" {
	tree <<<$'a virtual b\nb virtual a c\nc host n1' >g
	refused 'below itself' topoconf-emit g
}

@test "of several parents one is kept, and what was connected stays so" {
	printf 'SwitchName=%s\n' 'a Nodes=n1' 'b Nodes=n2' 'c Nodes=n3' 'p Switches=a,b' 'q Switches=b,c' | topoconf2graph -o g
	same "$(emit g | tail -n 2)" $'SwitchName=p Switches=a,b\nSwitchName=top Switches=c,p'
}

@test "leaves and blocks follow ranks of all 64 bits, even across parents" {
	tree <<<$'a host n1\nb host n2\nc host n3\nd host n4\np virtual a b\nq virtual c d\nt virtual p q' >g
	printf 'host\tn%d\trank=%s\n' 1 18446744073709551614 2 5 3 4294967296 4 0 >>g
	same "$(emit g | cut -d' ' -f1 | cut -d= -f2 | xargs)" 'd b c a q p t'
	same "$(emit --format block g | grep -o 'n[1-4]' | xargs)" 'n4 n2 n3 n1'
	topoconf-emit -o t.conf g
	same "$(grep -v $'\tn2' g | emit --previous t.conf)" "$(emit g)"
}

@test "tree, block and YAML come back through topoconf2graph with the same groups" {
	fabric tree pods=2 leaves=3 rails=2
	graph-virtualize -o tree.graph fabric.graph
	for format in tree yaml; do
		same "$(topoconf-emit --format $format tree.graph | topoconf2graph | groups)" "$(groups tree.graph)"
	done
	leaves=$(groups tree.graph | grep $'\thost\t')
	same "$(topoconf-emit --format block tree.graph | topoconf2graph | groups)" "$leaves"
	topoconf-emit --format yaml --with-block --with-flat -o t.yaml tree.graph
	same "$(topoconf2graph --topology block t.yaml | groups)" "$leaves"
	holds "$(cat t.yaml)" $'- topology: "flat"\n  cluster_default: false\n  flat: true'
	topoconf-check --slurm-version 25.05 t.yaml
}

@test "block sizes are worked out so that every release takes them, or are checked" {
	fabric tree leaves=5
	topoconf-emit --format block --nodes 'cn[0002-0020]' -o t.conf fabric.graph
	same "$(tail -n 1 t.conf)" BlockSizes=3
	topoconf-check --slurm-version 24.05 t.conf
	topoconf-emit -q --format block --nodes 'cn[0003-0020]' --previous t.conf -o retired.conf fabric.graph
	same "$(tail -n 1 retired.conf)" BlockSizes=2
	run topoconf-emit --format block --nodes 'cn[0005-0020]' --previous t.conf fabric.graph
	holds "$output" 'too short to be written (1): leaf-1-1-1 has 0'
	run topoconf-emit --format block --nodes 'cn[0001-0020],e1' fabric.graph
	holds "$output" 'nodes in no block (1): e1;'
	same "${lines[-1]}" BlockSizes=4
	same "$(emit --format block --block-sizes 4,16 fabric.graph | tail -n 1)" BlockSizes=4,16
	for sizes in 4,12 8,4 0 '4;8' '' 1,65536 65536; do
		refused --block-sizes topoconf-emit --format block --block-sizes "$sizes" fabric.graph
	done
}

@test "--block-by makes a block of each value, in tree order, and needs no cables" {
	printf 'host\t%s\track=%s\n' n1 'z 1' n2 a n3 'z 1' n4 a >tags
	same "$(emit --format block --block-by rack tags)" $'BlockName=z_1 Nodes=n[1,3]\nBlockName=a Nodes=n[2,4]\nBlockSizes=2'
	refused 'no host has the tag row=' topoconf-emit --format block --block-by row tags
	tree <<<'s host n1 n2 n3 n4' >g
	topoconf-emit -q --format yaml --block-by rack -o t.yaml g tags
	same "$(cat g tags | grep -v 'n[13]' | emit --format yaml --block-by rack --previous t.yaml)" "$(grep -v '#' t.yaml)"
}

@test "options that the format cannot honour are refused" {
	refused 'need --format' topoconf-emit --block-by rack /dev/null
	refused 'need --format' topoconf-emit --with-flat /dev/null
	refused 'needs --format' topoconf-emit --format yaml --link-speed /dev/null
	refused 'needs --format' topoconf-emit --format yaml --extra x /dev/null
	refused 'plain name' topoconf-emit --format scontrol --topology 'a;b' /dev/null
	refused 'plain name' topoconf-emit --format yaml --with-flat --topology flat /dev/null
	refused 'needs --format yaml' topoconf-emit --topology ib /dev/null
	refused 'need a file' topoconf-emit --format scontrol --order tree /dev/null
	refused 'need a file' topoconf-emit --format scontrol --block-sizes 4 /dev/null
	refused 'needs --previous' topoconf-emit --drop-unknown /dev/null
	refused 'needs a release' topoconf-emit --slurm-version 24.05,25.05 /dev/null
}

@test "options that the release, the graph or the previous file cannot honour are refused" {
	printf 'host\tn%d\track=a\n' 1 2 >tags
	refused 'needs Slurm 24.05' topoconf-emit --format block --block-by rack --slurm-version 23.11 tags
	refused 'needs Slurm 25.05' topoconf-emit --format yaml --block-by rack --slurm-version 24.11 tags
	refused 'only blocks' topoconf-emit --format yaml --block-by rack --with-block tags
	topoconf-emit --block-by rack --slurm-version 'slurm 25.05.0-0rc1' -o t.yaml tags
	refused "no topology 'nvl'" topoconf-emit --format block --block-by rack --previous t.yaml --topology nvl tags
}

@test "names and places outlast any set of dark leaves" {
	fabric tree pods=2 leaves=2
	by_hand >t.conf
	graph-virtualize -o tree.graph fabric.graph
	leaves=('cn[0001-0004]' 'cn[0005-0008]' 'cn[0009-0012]' 'cn[0013-0016]')
	for ((dark = 0; dark < 15; dark++)); do
		drop=(--drop-hosts cn0002)
		for leaf in 0 1 2 3; do
			((dark >> leaf & 1)) && drop+=(--drop-hosts "${leaves[leaf]}")
		done
		same "$(graph-select -q "${drop[@]}" tree.graph | emit --previous t.conf)" "$(by_hand)"
	done
}

@test "a previous YAML or block file, or scontrol's output, serves as well" {
	fabric tree pods=2 leaves=2
	graph-select --drop-hosts 'cn[0005-0008]' -o dark.graph fabric.graph
	for format in yaml block; do
		by_hand | topoconf2graph | topoconf-emit --format $format -o previous
		same "$(emit --format $format --previous <(cat previous) dark.graph)" "$(grep -v '#' previous)"
	done
	same "$(emit --previous <(by_hand | sed 's/ / Level=0 LinkSpeed=1 /') dark.graph)" "$(by_hand)"
}

@test "only a node never seen is unplaced, and only --drop-unknown drops one" {
	tree <<<'s host n1 n2 n5' >g
	printf 'SwitchName=%s\n' 'a Nodes=n[1-4]' 'unplaced Nodes=n[5-6]' >t.conf
	same "$(emit --previous t.conf --nodes 'n[1,3,5-7]' g)" $'SwitchName=a Nodes=n[1-5]\nSwitchName=unplaced Nodes=n[6-7]'
	same "$(emit --previous t.conf --nodes 'n[1,3,5]' --drop-unknown g)" 'SwitchName=a Nodes=n[1,3,5]'
	same "$(emit --previous t.conf --drop-unknown g)" 'SwitchName=a Nodes=n[1-2,5]'
}

@test "nodes that are off do not follow the one that moved" {
	tree <<<$'s host n1 n5 n6\nt host n9\nu virtual s t' >g
	printf 'SwitchName=%s\n' 'a Nodes=n[1-4]' 'b Nodes=n[5-6]' 'top Switches=a,b' >t.conf
	same "$(emit --previous t.conf g)" 'SwitchName=t Nodes=n9
SwitchName=a Nodes=n[2-4]
SwitchName=b Nodes=n[1,5-6]
SwitchName=top Switches=a,b,t'
}

@test "empty leaves stay, spelled as they were" {
	tree <<<'s host n1' >g
	printf 'SwitchName=%s\n' 'a Nodes=n1' 'cloud' 'later Nodes=""' 'top Switches=a,cloud,later' >t.conf
	same "$(emit --previous t.conf g)" "$(cat t.conf)"
}

@test "a broken or missing previous file is only a warning" {
	tree <<<'s host n1' >g
	echo 'SwitchName=a Switches=a' >cycle
	echo '- topology: [' >yaml
	: >empty
	for previous in cycle yaml empty missing g .; do
		run -0 --separate-stderr topoconf-emit --previous $previous g
		holds "$output" 'SwitchName=s Nodes=n1'
		holds "$stderr" 'warning: previous files that cannot be used'
	done
}

@test "scontrol commands are for all nodes, or for those that moved" {
	tree <<<$'s host n1 n2 n3\nt host n4 n5 n6\nu virtual s t' >g
	same "$(topoconf-emit --format scontrol --topology ib g)" "scontrol update NodeName='n[1-3]' Topology=ib:u:s
scontrol update NodeName='n[4-6]' Topology=ib:u:t"
	printf 'SwitchName=%s\n' 'a Nodes=n[1-4]' 'b Nodes=n[5-6]' 'top Switches=a,b' >t.conf
	same "$(topoconf-emit --format scontrol --previous t.conf g)" 'scontrol update NodeName=n4 Topology=default:top:b'
}

@test "a dark leaf is not tied to one of its siblings where their switch has gone" {
	printf 'SwitchName=%s\n' 'a Nodes=n1' 'b Nodes=n2' 'c Nodes=n3' >today.conf
	printf 'SwitchName=%s\n' 'dark Nodes=n4' | cat today.conf - >wanted.conf
	echo 'SwitchName=top Switches=a,b,c,dark' | cat wanted.conf - >old.conf
	topoconf2graph today.conf | topoconf-emit --previous old.conf | topoconf-diff - wanted.conf
}

@test "an empty leaf does not become a block, which some releases refuse, but an empty block stays" {
	printf 'SwitchName=%s\n' 'a Nodes=n1' 'spare Nodes=""' >tree.conf
	sed s/Switch/Block/ tree.conf >block.conf
	topoconf2graph -o today.graph tree.conf
	topoconf-emit --format block --previous tree.conf today.graph | topoconf-check --slurm-version 24.11
	holds "$(topoconf-emit --format block --previous block.conf today.graph)" BlockName=spare
}

@test "the name given to -o makes YAML the default, and never gets a format that Slurm cannot read" {
	fabric tree
	mkdir etc
	topoconf-emit -o etc/topology.yaml fabric.graph
	topoconf-emit --format yaml fabric.graph | cmp - etc/topology.yaml
	refused 'cannot read --format block' topoconf-emit --format block -o etc/topology.yaml fabric.graph
	refused 'cannot read --format yaml' ib2topoconf --format yaml -o topology.conf dump.txt
	refused 'cannot read --format scontrol' topoconf-emit --format scontrol -o topology.conf fabric.graph
	test ! -e topology.conf
}

@test "--rename also takes switches, and wins over the previous file" {
	tree <<<$'s host n1\nt host n2\nu virtual s t' >g
	printf '%s\n' 's t' 't s' 'top core' >map
	printf 'SwitchName=%s\n' 'a Nodes=n1' 'b Nodes=n2' 'top Switches=a,b' >old.conf
	topoconf-emit --rename map --previous old.conf -o t.conf g
	same "$(tail -n +2 t.conf)" $'SwitchName=t Nodes=n1\nSwitchName=s Nodes=n2\nSwitchName=core Switches=s,t'
	same "$(topoconf-emit --rename map --previous t.conf g)" "$(cat t.conf)"
}

@test "nodes that differ from the hosts by a domain are those hosts" {
	ib2topoconf -q --nodes cn01.hpc.example.org "$FIXTURES/cases/fqdn.topo" | grep 'Nodes=cn01.hpc.example.org$'
	ib2topoconf -q --keep-domain --nodes cn01 "$FIXTURES/cases/fqdn.topo" | grep 'Nodes=cn01$'
}
