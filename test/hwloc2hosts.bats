#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr
load helpers

XML=$FIXTURES/hwloc

# tag TYPE KEY: the values of that tag on the records of that type.
tag() { sed -En "s/^$1\t.*\t$2=([^\t]*).*/\1/p"; }

@test "hwloc2hosts: the manual's examples work" {
	sample_files
	install -D "$XML/v2.xml" hwloc/login1.xml
	run_examples man/hwloc2hosts.1
}

@test "hwloc2hosts: each version gives the host, its InfiniBand ports and the nearest GPU" {
	for version in 1 2 3; do
		same "$(hwloc2hosts --strict "$XML/v$version.xml")" "$(tabs <<-EOF
			begin|graph/1
			adapter|H-0002c90300000e50|dev=mlx5_0|host=login1|host_from=hwloc|near_gpus=0000:82:00.0|numa=1|pci=0000:81:00.0
			host|login1|cores=2|cpu_model=Example CPU 9000|gpus=3|memory_mib=131072|numa_nodes=2|packages=2|threads=4
			port|H-0002c90300000e50|1|guid=0002c90300000e51|lid=229|lmc=0|state=active|subnet=fe80:0000:0000:0000
			port|H-0002c90300000e50|2|guid=0002c90300000e52|state=down
			end|graph/1
		EOF
		)"
	done
}

@test "hwloc2hosts: Omni-Path and usNIC devices are no adapters" {
	for device in hfi1_0 usnic_0; do
		got=$(sed "s/mlx5_0/$device/" "$XML/v2.xml" | hwloc2hosts)
		lacks "$got" adapter
	done
}

@test "hwloc2hosts: a renamed Omni-Path device is no adapter" {
	for change in '' s/opap24s0/fabric0/; do
		got=$(sed "$change" "$FIXTURES/cases/opa-renamed.xml" | hwloc2hosts)
		lacks "$got" adapter
	done
}

@test "hwloc2hosts: compute GPUs count whatever their class, and display chips never do" {
	same "$(hwloc2hosts "$FIXTURES/cases/amd-vga.xml" | tag host gpus)" 2
	while read -r gpus address class model device; do
		sed "/1002:66a1/d; s/05:00.0/$address/; s/0300 \[1a03:2000\]\([^>]*>\)/$class [$model]\1${device:+<object type=\"OSDev\" name=\"$device\" osdev_type=\"1\"\/>}/" \
			"$FIXTURES/cases/amd-vga.xml" >one.xml
		same "$(hwloc2hosts one.xml | tag host gpus) $class $model" "$gpus $class $model"
	done <<-END
		1 05:00.0 0300 10de:2684
		1 05:00.0 0300 1002:73bf
		1 05:00.0 0380 1002:7408
		1 05:00.0 1200 1002:74a1
		1 05:00.0 0380 8086:0bd5
		1 05:00.0 0300 8086:56a0
		1 05:00.0 0300 1ed5:0222 renderD128
		1 05:00.0 0b40 1d94:54b7 rsmi0
		0 05:00.0 0680 10de:22a3
		0 05:00.0 0300 1002:515e
		0 05:00.0 0300 1002:164e renderD128
		0 05:00.1 0380 1002:7408
		0 05:00.0 0380 102b:0522
		0 05:00.0 0380 1af4:1050 renderD128
		0 00:02.0 0380 8086:4680 opencl0d0
		0 05:00.0 0200 14e4:165f zero0
	END
}

@test "hwloc2hosts: a diff applies to its reference, whichever hwloc counted its depths" {
	cp "$XML/v2.xml" .
	for depth in 5 6; do
		sed "s/\"-5\"/\"-$depth\"/" "$XML/other.diff.xml" >other.diff.xml
		hwloc2hosts other.diff.xml >graph
		same "$(tag adapter host <graph) $(tag host memory_mib <graph) $(tag port lid <graph)" 'login2 98304 230'
	done
}

@test "hwloc2hosts: a diff that hwloc-diff made equals the file that it stands for" {
	need hwloc-diff
	sed 's/ allowed_cpuset="0x3"/ allowed_cpuset="0xf"/' "$XML/v2.xml" >a.xml
	sed 's/login1/cn7/; s/0e5\([012]\)/0a5\1/; s/0xe5"/0x7"/' a.xml >b.xml
	hwloc-diff a.xml b.xml b.diff.xml
	expected=$(hwloc2hosts b.xml)
	same "$(hwloc2hosts b.diff.xml)" "$expected"
}

@test "hwloc2hosts: a diff with no reference, the wrong one or itself as one is refused" {
	cp "$XML/other.diff.xml" .
	refused 'other.diff.xml: this diff needs its reference beside it: ./v2.xml' hwloc2hosts other.diff.xml
	sed 's/0xe5"/0x9"/' "$XML/v2.xml" >v2.xml
	refused 'other.diff.xml:7: this change does not fit v2.xml' hwloc2hosts other.diff.xml
	cp other.diff.xml v2.xml
	refused 'must name a whole topology' hwloc2hosts other.diff.xml
}

@test "hwloc2hosts: the name is HostName, else the file's" {
	cp "$XML/v2.xml" cn1.site.xml
	grep -v HostName "$XML/v2.xml" >cn2.xml
	sed 's/login1.example.org/localhost.localdomain/' "$XML/v2.xml" >cn3.xml
	sed 's/login1.example.org/x Nodes=all/' "$XML/v2.xml" >cn4.xml
	sed 's/login1.example.org/localhostess/' "$XML/v2.xml" >cn5.xml
	sed 's/login1.example.org/192.0.2.6/' "$XML/v2.xml" | tee 192.0.2.6.xml >cn6.xml
	same "$(hwloc2hosts -q . | graph-select --list)" '192.0.2.6,cn[2-4,6],localhostess,login1'
	same "$(hwloc2hosts --keep-domain cn1.site.xml | tag adapter host)" login1.example.org
	same "$(hwloc2hosts --name-from-file cn1.site.xml | tag adapter host)" cn1
	same "$(hwloc2hosts --name-from-file "$XML/other.diff.xml" | tag adapter host)" other
	refused 'standard input: no usable host name' hwloc2hosts <cn2.xml
}

@test "hwloc2hosts: two files for one host or one adapter give a warning" {
	run -0 hwloc2hosts "$XML"/v[23].xml
	holds "$output" "files that describe a host again (1): $XML/v3.xml is login1"
	run -0 hwloc2hosts --name-from-file "$XML"/v[23].xml
	holds "$output" 'adapters on two hosts (1): H-0002c90300000e50 stays on v3 and not on v2'
}

@test "hwloc2hosts: a file that was written inside a small job gives a warning" {
	sed '/"Machine"/s/complete_cpuset="0xf"/complete_cpuset="0xffff"/' "$XML/v2.xml" >cn1.xml
	refused "lack most of their host's threads (1): cn1.xml" hwloc2hosts --strict cn1.xml
}

@test "hwloc2hosts: XML reads the same however it was saved" {
	for version in 1 2 3; do
		file=$XML/v$version.xml
		clean=$(hwloc2hosts "$file")
		same "$(sed '1s/^/\xef\xbb\xbf/; s/$/\r/' "$file" | hwloc2hosts)" "$clean"
		same "$({ echo '$ lstopo -.xml'; sed G "$file"; echo '$ exit'; } | hwloc2hosts)" "$clean"
		same "$(tr -d '\n' <"$file" | hwloc2hosts)" "$clean"
		same "$(tr '"' "'" <"$file" | hwloc2hosts)" "$clean"
		same "$(sed 's/ value=/\n value = /; 3a<!-- checked -->' "$file" | hwloc2hosts)" "$clean"
		same "$(sed 's/ value=/ value = /' "$file" | hwloc2hosts)" "$clean"
		same "$(sed 's/CPU 9/CPU \&#57;/' "$file" | hwloc2hosts)" "$clean"
	done
	same "$(sed 's/Example/A\&amp;\&quot;B/' "$XML/v3.xml" | hwloc2hosts | tag host cpu_model)" 'A&"B CPU 9000'
}

@test "hwloc2hosts: files may be joined by cat" {
	sed 's/login1/login2/; s/0e5/0f5/' "$XML/v3.xml" >login2.xml
	expected=$(hwloc2hosts "$XML/v1.xml" login2.xml)
	same "$(cat "$XML/v1.xml" login2.xml | hwloc2hosts)" "$expected"
	expected=$(hwloc2hosts "$XML/v1.xml" login2.xml)
	same "$(head -c -1 "$XML/v1.xml" | cat - login2.xml | hwloc2hosts)" "$expected"
}

@test "hwloc2hosts: among joined files a bad one is refused, and --keep-going skips that alone" {
	sed 's/login1/login2/; s/0e5/0f5/' "$XML/v3.xml" >login2.xml
	for damage in 'head -c 900' 'head -n 20' 'tail -n 20' 'sed s/cpuset=/cpuset/' 'grep -v HostName'; do
		$damage "$XML/v2.xml" | cat "$XML/v1.xml" - login2.xml >joined
		refused 'standard input:' hwloc2hosts <joined
		run -0 --separate-stderr hwloc2hosts --keep-going <joined
		same "$output" "$(hwloc2hosts "$XML/v1.xml" login2.xml)"
		holds "$stderr" 'bad files, skipped (1)'
	done
}

@test "hwloc2hosts: a file cut at any line is refused, and never yields this machine" {
	for ((lines = $(wc -l <"$XML/v2.xml") - 1; lines >= 0; lines--)); do
		head -n $lines "$XML/v2.xml" >cut.xml
		refused cut.xml hwloc2hosts "$XML/v1.xml" cut.xml
	done
}

@test "hwloc2hosts: XML that libhwloc would crash or stall on is refused" {
	sed 's/ complete_[a-z]*="[^"]*"//g' "$XML/v2.xml" >bad.xml
	refused 'bad.xml: libhwloc finds no valid machine' hwloc2hosts bad.xml
	run -0 --separate-stderr hwloc2hosts --keep-going bad.xml "$XML/v2.xml" bad.xml
	holds "$output" $'host\tlogin1\tcores=2'
	holds "$stderr" 'bad files, skipped (2)'
	sed 's/"PU" os_index="3"/"PU"/' "$XML/v2.xml" >bad.xml
	refused 'bad.xml: libhwloc finds no valid machine' hwloc2hosts bad.xml
	{ head -n 4 "$XML/v2.xml"; seq 100000 | sed 's/.*/<object type="Misc">/'; } >deep.xml
	refused 'deep.xml:' hwloc2hosts deep.xml
}

@test "hwloc2hosts: entities are refused, and no DTD is read" {
	echo secret >secret
	for entity in 'SYSTEM "secret"' '"\&e;\&e;"'; do
		sed "2s/.*/<!DOCTYPE topology [<!ENTITY e $entity>]>/; s/login1/\&e;/" "$XML/v2.xml" >bad.xml
		refused 'declares entities' hwloc2hosts bad.xml
	done
	mkfifo hwloc2.dtd # opening it would block
	cp "$XML"/v[23].xml .
	timeout 20 hwloc2hosts -q v2.xml v3.xml
}

@test "hwloc2hosts: files past the limits are refused" {
	{ head -n 4 "$XML/v2.xml"; seq 400000 | sed 's/.*/<info name="a" value="&"\/>/'; } >big.xml
	refused 'past the limit of 8 MiB' hwloc2hosts big.xml
	awk '/0000:02:00/ { for (i = 0; i < 256; i++) print } 1' "$XML/v2.xml" >gpus.xml
	refused 'past the limit of 256 GPUs' hwloc2hosts gpus.xml
	echo "<topology version='3.0' $(printf "a%d='' " {1..1000})/>" >wide.xml
	refused 'limit of 1,000 attributes' hwloc2hosts wide.xml
}

@test "hwloc2hosts: other kinds of input are named" {
	refused 'read it with ib2graph' hwloc2hosts "$ROOT/pipelines/examples/fabric.txt"
	refused 'text before each line' hwloc2hosts <(sed 's/^/cn1: /' "$XML/v2.xml")
	refused "not from hwloc's lstopo" hwloc2hosts <<<'<?xml version="1.0"?><Report/>'
}

@test "hwloc2hosts: --keep-going skips a bad file, unless all are bad" {
	echo junk >bad.xml
	run -0 --separate-stderr hwloc2hosts --keep-going bad.xml /dev/null absent "$XML/v2.xml"
	same "$output" "$(hwloc2hosts "$XML/v2.xml")"
	holds "$stderr" 'bad files, skipped (3): '
	refused 'no file could be read' hwloc2hosts --keep-going bad.xml
}

@test "hwloc2hosts: --local is what lstopo says of this machine" {
	need lstopo
	lstopo --disallowed --whole-io here.xml
	HWLOC_XMLFILE=here.xml hwloc2hosts -q --local >saved
	hwloc2hosts -q --local >live
	expected=$(hwloc-calc --disallowed -N pu all)
	same "$(tag host threads <live)" "$expected"
	expected=$(cut -f 1-3 saved)
	same "$(cut -f 1-3 live)" "$expected"
}

@test "hwloc2hosts: real files load, and agree with hwloc's own tools" {
	need_shared
	need hwloc-calc
	cp "$SHARED"/corpus/hwloc-xml/*.xml .
	tar -xf "$SHARED/corpus/netloc/avakas.txz" --wildcards --transform 's,.*/,,' '*/node002.xml'
	for file in v[12]*[^f].xml; do
		hwloc2hosts -q "$file" >graph
		expected=$(hwloc-calc --disallowed -i "$file" -N core all)
		same "$(tag host cores <graph)" "$expected"
		bytes=$(hwloc-info --disallowed -i "$file" numa:all | awk '/local memory/ { n += $4 } END { printf "%.0f", n }')
		same "$(tag host memory_mib <graph)" $((bytes >> 20))
	done
	expected=$(hwloc2hosts v3-conan.xml)
	same "$(hwloc2hosts v2-conan.xml)" "$expected"
	same "$(hwloc2hosts -q --name-from-file v*.xml | grep -c '^host')" 14
	holds "$(hwloc2hosts ./*.diff.xml)" $'H-001175000077cd94\tdev=qib0\thost=node097'
}
