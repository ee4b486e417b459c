#!/usr/bin/env bats
# These build the project again, and one installs its package, so only CI runs them.
load ../helpers

setup() {
	set -o pipefail
	cd "$BATS_TEST_TMPDIR" || return
	PATH=/usr/bin:/bin:/usr/sbin:/sbin
	unset BUILD MAKEFLAGS
	jobs=-j$(nproc)
}

unpack_tarball() {
	make -s -C "$ROOT" dist BUILD="$PWD/dist"
	mkdir source
	tar -xzf dist/topopipe-*.tar.gz -C source --strip-components 1
}

# main_job_works PREFIX: as one command and as a pipe, away from any source.
main_job_works() {
	local sample=$1/share/topopipe/examples/fabric.txt
	"$1/bin/ib2topoconf" -q -o topology.conf "$sample"
	grep -Fx 'SwitchName=rack1-rail0 Nodes=cn[001-008]' topology.conf
	"$1/bin/ib2graph" -q "$sample" | "$1/bin/graph-virtualize" | "$1/bin/topoconf-emit" | cmp - topology.conf
}

@test "a clone builds with clang, installs into a prefix, works without its tree, and uninstalls" {
	git clone -q "$ROOT" clone
	make -s -C clone "$jobs" install CC=clang CFLAGS='-O1 -Werror' PREFIX="$PWD/my prefix"
	rm -rf clone
	main_job_works "$PWD/my prefix"
	for command in "my prefix"/bin/*; do
		[[ $command != */topopipe ]] || continue # its page is topopipe(7), and it has no options
		test -f "my prefix/share/man/man1/${command##*/}.1"
		test -f "my prefix/share/bash-completion/completions/${command##*/}"
	done
	make -s -C "$ROOT" uninstall PREFIX="$PWD/my prefix"
	same "$(find "my prefix" -type f)" ''
}

@test "the tarball builds the main job and the cron job with libc alone, and says what it left out" {
	unpack_tarball
	run make -s -C source "$jobs" install PKG_CONFIG=false PREFIX=/opt DESTDIR="$PWD/stage"
	same "$status" 0
	holds "$output" 'hwloc2hosts'
	test ! -e stage/opt/bin/hwloc2hosts
	rm -rf source
	main_job_works "$PWD/stage/opt"
	ldd stage/opt/bin/{ib2topoconf,topoconf-emit} >libraries
	run -1 grep -vE ':$|vdso|ld-linux|lib[cm]\.so' libraries
	stage/opt/bin/topoconf-update --from stage/opt/share/topopipe/examples/fabric.txt \
		--nodes 'cn[001-048]' --no-reload nightly.conf
	grep -F 'cn[001-008]' nightly.conf
	stage/opt/bin/ib2graph -q -o fabric.graph stage/opt/share/topopipe/examples/fabric.txt
	for format in html dot json csv; do
		stage/opt/bin/graph-export --format $format -o "fabric.$format" fabric.graph
		grep -q rack4-rail0 "fabric.$format"
	done
	refused "install libxml2's headers" stage/opt/bin/graph-export --format graphml -o fabric.xml fabric.graph
	test ! -e fabric.xml
}

@test "the Debian package is hardened, names its dependencies, installs and works" {
	need dpkg-buildpackage
	((EUID == 0)) || skip 'installing a package needs root'
	if dpkg -s topopipe >/dev/null 2>&1; then skip 'topopipe is installed here'; fi
	make -s -C "$ROOT" deb BUILD="$PWD/out"
	for needed in libc6 libhwloc libxml2 libyaml libjansson libcsv jq; do
		holds "$(dpkg-deb -f out/topopipe_*.deb Depends)" $needed
	done
	mv out/topopipe_*.deb .
	rm -rf out
	dpkg -i topopipe_*.deb
	touch installed
	main_job_works /usr
	holds "$(readelf -d /usr/bin/ib2graph)" BIND_NOW
	holds "$(readelf -W --dyn-syms /usr/bin/ib2graph)" __stack_chk_fail
}

@test "rpmbuild makes a package from the spec" {
	need rpmbuild
	make -s -C "$ROOT" rpm BUILD="$PWD/out" RPMFLAGS=--nodeps
	holds "$(rpm -qlp out/rpm/RPMS/*/topopipe-[0-9]*.rpm)" /usr/bin/ib2topoconf
}

@test "the RPM requires every program that the shell commands run" {
	need dpkg rpmspec ibsim opensm ibnetdiscover
	local package program
	mkdir required
	# These packages have the same names in Debian, whose awk is mawk.
	for package in $(rpmspec -q --qf '[%{REQUIRENAME} ][%{RECOMMENDNAME} ]' "$ROOT/packaging/topopipe.spec"); do
		for program in $(dpkg -L "${package/gawk/mawk}" | grep -E '^(/usr)?/s?bin/.'); do
			ln -sf "$program" "required/$(basename "${program/mawk/awk}")"
		done
	done
	"$ROOT/test/bin/shape" tree leaves=2 spines=1 hosts=1 | "$ROOT/test/bin/mkdump" >fabric.txt
	SIM_HOST=$(grep -m 1 -o 'H-[0-9a-f]*' fabric.txt) "$ROOT/test/bin/with-fabric" fabric.txt \
		env PATH="$PWD/required" "$ROOT/build/bin/ib-gather" --strict -o graph site 2>errors
	grep -q '^route' graph
	run ! grep 'not found' errors
}

teardown() {
	[[ ! -e installed ]] || dpkg --purge topopipe
}
