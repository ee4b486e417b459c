#!/usr/bin/env bats
# Whose output a line is: the framing of the tools that gather it, for both readers that need one.
# shellcheck disable=SC2154,SC2016 # bats sets $stderr, and the mocks expand their own words
load helpers
load named

UUID=11111111-aaaa-4bbb-8ccc-000000000001
PAIRS='lldp:lldp2graph plain:lldp2graph json:lldp2graph csv:nvlink2hosts rows:nvlink2hosts log:nvlink2hosts'

# Makes "answer FORM HOST", which prints what cn1, cn2 or head would.
mock_hosts() {
	mock answer 'port=swp${2//[a-z]}0
		case $1 in
		lldp) printf "lldp.ens1.%s\n" via=LLDP chassis.mac=02:00:00:00:00:01 chassis.name=leaf1 port.ifname=$port port.ttl=120 ;;
		plain) printf "%s\n" "LLDP neighbors:" "Interface:    ens1, via: LLDP" "  Chassis:" "    SysName: leaf1" "  Port:" "    PortID: ifname $port" ;;
		json) printf "%s\n" { "  \"Neighbors\": [{\"InterfaceName\": \"ens1\", \"Neighbors\": [{\"SystemName\": \"leaf1\", \"PortID\": \"$port\"}]}]" } ;;
		csv) printf "%s\n" "fabric.clusterUuid, fabric.cliqueId" "'$UUID', ${#2}" ;;
		rows) printf "'$UUID', ${#2}\n%.0s" 1 2 3 4 ;;
		log) printf "%s\n" "" "====NVSMI LOG====" "Attached GPUs : 1" "    Fabric" "        CliqueId : ${#2}" "        ClusterUUID : '$UUID'" ;;
		esac'
}

# each FORM BEFORE [SED]: the hosts' answers, each below BEFORE with the host's name for %s.
each() {
	for host in cn1 cn2 head; do
		# shellcheck disable=SC2059
		printf -- "$2" $host
		answer "$1" $host | sed "${3:+${3//%s/$host}}"
	done
}

# reads_right READER FORM FILE: it gives the graph that a file for each host gives.
reads_right() {
	mkdir -p "$2"
	for host in cn1 cn2 head; do answer "$2" $host >"$2/$host"; done
	"$1" -q -o expected "$2"
	same "$(hosts_of <expected)" 'cn[1-2],head'
	"$1" --strict "$3" 2>errors | diff expected - || { cat errors; return 1; }
}

@test "the cases of ansible and of user@host give their leaves" {
	for file in ansible user-at-host; do
		same "$(lldp2graph --strict "$FIXTURES/lldp/$file.txt" | leaves_of)" 'cn[01-02] cn[03-04]'
	done
}

@test "the framing of ansible, salt and pssh is read, and so is user@host" {
	mock_hosts
	for pair in $PAIRS; do
		each "${pair%:*}" '%s | CHANGED | rc=0 >>\n' >ansible
		each "${pair%:*}" '\e[0;32m%s\e[0;0m:\n' 's/^/    /' >salt
		each "${pair%:*}" '[1] 03:17:02 [SUCCESS] root@%s:22\n' >pssh
		each "${pair%:*}" '---------------\nroot@%s\n---------------\n' >clush
		each "${pair%:*}" '%.0s' 's/^/admin.2@%s: /' >pdsh
		for file in ansible salt pssh clush pdsh; do
			reads_right "${pair#*:}" "${pair%:*}" $file
		done
		sed '1i [root@head1 ~]# gather nvidia-smi --query-gpu=fabric.clusterUuid,fabric.cliqueId
			s/^/  /; s/$/\r/; G' salt >saved
		reads_right "${pair#*:}" "${pair%:*}" saved
	done
}

@test "the real ansible frames it so, and tells of hosts that fail" {
	need ansible
	mock_hosts
	mock ssh 'echo "ssh: connect to host off1 port 22: No route to host" >&2; exit 255'
	printf '%s ansible_connection=local ansible_python_interpreter=/usr/bin/python3\n' cn1 cn2 head >inventory
	echo off1 >>inventory
	HOME=$PWD LC_ALL=C.UTF-8 ansible -i inventory all -a 'answer lldp {{inventory_hostname}}' </dev/null 2>&1 3>&- | cat >replies || true
	reads_right lldp2graph lldp replies
	holds "$(<errors)" 'could not be reached (1): off1'
}

@test "the real pssh frames it so, and its other ways are read or refused" {
	! command -v pssh >/dev/null || mock parallel-ssh 'exec pssh "$@"'
	need parallel-ssh
	mock_hosts
	mock ssh 'for word; do case $word in off1) exit 255 ;; cn? | head) answer "${*: -1}" "$word" ;; esac; done'
	parallel-ssh -i -H 'cn1 root@cn2 head off1' lldp >replies || true
	reads_right lldp2graph lldp replies
	holds "$(<errors)" 'could not be reached (1): off1'
	parallel-ssh -o saved -H 'cn1 root@cn2 head' csv
	reads_right nvlink2hosts csv saved
	parallel-ssh -P -H 'cn1 cn2' rows >printed
	[[ $(grep -c '^cn' printed) == 8 ]] || refused 'this line names no host' nvlink2hosts printed
}

@test "a host that is off is a note, and one whose command fails is a warning" {
	mock_hosts
	for pair in lldp:lldp2graph csv:nvlink2hosts; do
		{ each "${pair%:*}" '%s:\n' 's/^/    /'; printf '%s\n' off1: '    Minion did not return. [No response]' 'ERROR: Minions returned with non-zero exit code'; } >replies
		printf '%s\n' '[4] 03:17:02 [FAILURE] off2 Timed out, Killed by signal 9' 'clush: root@off3: exited with exit code 255' >>replies
		run -0 --separate-stderr "${pair#*:}" --strict replies
		holds "$stderr" 'note: hosts that could not be reached (3): off[1-3]'
		printf '%s\n' 'bad1 | FAILED | rc=127 >>' 'python3: not found' >>replies
		refused '(1): bad1' "${pair#*:}" --strict replies
	done
}

@test "framing that is not understood is an error, and never a host named after the file" {
	mock_hosts
	for pair in $PAIRS; do
		for before in '=== %s ===\n' '%s\n' '%s:\n' 'Host: %s\n'; do
			each "${pair%:*}" "$before" >scan.txt
			refused 'the output of several systems' "${pair#*:}" scan.txt
		done
	done
	for pair in lldp:lldp2graph plain:lldp2graph json:lldp2graph csv:nvlink2hosts log:nvlink2hosts; do
		each "${pair%:*}" '%.0s' >scan.txt
		refused 'the output of several systems' "${pair#*:}" scan.txt
	done
	for pair in lldp:lldp2graph csv:nvlink2hosts rows:nvlink2hosts; do
		answer "${pair%:*}" 9 >cn9
		for prefix in '[%s] ' '%s\t' '%s,' '%s -> '; do
			each "${pair%:*}" '%.0s' "s/^/$prefix/" >scan.txt
			refused 'not understood' "${pair#*:}" cn9 scan.txt
		done
	done
}

@test "one host's output under a heading is not given to the file's name" {
	mock_hosts
	for pair in $PAIRS; do
		for heading in '== cn1 ==' cn1 '[cn1.example.org]' 'Host: cn1' '==> cn1.txt <==' '--- cn1 ---'; do
			{ echo "$heading"; answer "${pair%:*}" cn1; } | tee cn1.txt >scan.txt
			refused 'a heading names cn1' "${pair#*:}" scan.txt
			same "$("${pair#*:}" --strict cn1.txt | hosts_of)" cn1
		done
		{ echo 'Scan of hall 2'; answer "${pair%:*}" cn1; } >cn1.txt
		same "$("${pair#*:}" --strict cn1.txt | hosts_of)" cn1
	done
}

@test "framing that is known and cannot be read is refused with what to change" {
	while IFS='~' read -r message text; do
		printf '%b\n' "$text" >scan.txt
		for reader in lldp2graph nvlink2hosts; do refused "$message" $reader scan.txt; done
	done <<-'END'
		leave out its -o~cn1 | CHANGED | rc=0 | (stdout) lldp.ens1.via=LLDP
		run 'ansible HOSTS -a COMMAND'~cn1 | SUCCESS => {\n"stdout": ""\n}
		run 'ansible HOSTS -a COMMAND'~TASK [lldp] ******\nok: [cn1] => {
		run 'ansible HOSTS -a COMMAND'~{"changed": true, "stdout": "", "stdout_lines": []}
		leave out its -r~---------------\n@gpu (3)\n---------------
	END
}

@test "a line that a timeout has cut gives nothing, also where the next is joined to it" {
	for next in '' 'cn1: lldp.ens1.port.ttl=120\n' 'pdsh@head: cn2: command timeout\n'; do
		printf 'cn1: lldp.ens1.%s\n' via=LLDP chassis.name=leaf1 port.ifname=swp10 >replies
		printf 'cn2: lldp.ens1.%s\n' via=LLDP chassis.name=leaf1 >>replies
		printf 'cn2: lldp.ens1.port.ifname=swp1%b' "$next" >>replies
		run -0 --separate-stderr lldp2graph replies
		same "$(cables_of <<<"$output")" 'cn1 ens1 leaf1 swp10'
		holds "$stderr" 'cut short (1): cn2'
	done
	for text in "gb1: $UUID, 32766\ngb2: $UUID, 32gb1: $UUID, 32766\n" \
		"gb1: $UUID, 32766\ngb2: $UUID, 32\nclush: gb2: command timeout\n" \
		"[1] 03:17:02 [FAILURE] gb2 Timed out\n$UUID, 32[2] 03:17:03 [SUCCESS] gb1\n$UUID, 32766\n"; do
		printf '%b' "$text" >replies
		run -0 --separate-stderr nvlink2hosts replies
		same "$(grep ^host <<<"$output" | cut -f 2- | paste -s)" "$(tabs <<<"gb1|nvlink=$UUID.32766|gb2")"
		holds "$stderr" 'cut short (1): gb2'
	done
}
