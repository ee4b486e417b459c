#!/usr/bin/env bash
# setup.sh [GOAL...]: installs, with apt or dnf, the missing packages that these make goals need.
# With no goal, those of `check`.
set -eu
PATH=$PATH:/usr/sbin:/sbin

# What needs it, then its name for apt and for dnf.
packages() {
	cat <<'END'
all gcc gcc
all libc6-dev glibc-devel
all pkg-config pkgconf-pkg-config
all libhwloc-dev hwloc-devel
all libxml2-dev libxml2-devel
all libyaml-dev libyaml-devel
all libjansson-dev jansson-devel
all libcsv-dev libcsv-devel
all libgraphviz-dev graphviz-devel
all jq jq
check bats bats
check libcmocka-dev libcmocka-devel
check graphviz graphviz
check hwloc-nox hwloc
check libxml2-utils libxml2
check python3-jsonschema python3-jsonschema
check xz-utils xz
check iproute2 iproute
check openssl openssl
check clustershell clustershell
check pdsh pdsh
check strace strace
check procps procps-ng
check perl-base perl-interpreter
check pssh pssh
check ansible-core ansible-core
simulator ibsim-utils ibsim
simulator infiniband-diags infiniband-diags
simulator opensm opensm
simulator opa-fastfabric opa-fastfabric
lldp lldpd lldpd
slurm slurmctld slurm-slurmctld
slurm slurm-client slurm
browser chromium chromium
browser fonts-dejavu-core dejavu-sans-fonts
node npm npm
check-current-slurm debootstrap debootstrap
check-current-slurm debian-archive-keyring debian-keyring
lint clang-format clang-tools-extra
lint clang-tidy clang-tools-extra
lint shellcheck ShellCheck
lint mandoc mandoc
fuzz clang clang
fuzz libclang-rt-dev compiler-rt
bench mawk mawk
bench time time
deb debhelper debhelper
deb build-essential dpkg-dev
rpm rpm rpm-build
END
}

wanted=" all ${*:-check} "
if [[ $wanted == *" check"* ]]; then
	wanted+='check '
	# Packages start their daemons. A second subnet manager, or another Slurm, would harm a real
	# cluster, so there the tests that need them are skipped instead.
	compgen -G '/sys/class/infiniband/*' >/dev/null || wanted+='simulator '
	command -v scontrol >/dev/null || wanted+='slurm '
	[[ -z ${CI:-} ]] || wanted+='lldp ' # lldpd would announce this machine to its network
fi

[[ -z ${CI:-} && $wanted != *" bench "* && $wanted != *" picture "* ]] || wanted+='browser '
if [[ $wanted == *" browser "* || $wanted == *" lint "* ]]; then
	wanted+='modules '
	command -v npm >/dev/null || wanted+='node '
fi

if command -v apt-get >/dev/null; then
	column=1
	installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]; }
elif command -v dnf >/dev/null; then
	column=2
	installed() { rpm -q --quiet --whatprovides "$1"; }
else
	echo 'setup: found neither apt nor dnf; packaging/setup.sh lists the packages to install' >&2
	exit 0
fi

missing=()
while read -ra row; do
	[[ $wanted != *" ${row[0]} "* ]] || installed "${row[column]}" || missing+=("${row[column]}")
done < <(packages)

sudo=()
((EUID == 0)) || sudo=(sudo)
((${#missing[@]} == 0)) || echo "setup: installing ${missing[*]}" >&2
if ((${#missing[@]} > 0 && column == 1)); then
	"${sudo[@]}" apt-get update -q
	"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${missing[@]}"
elif ((${#missing[@]} > 0)); then
	# Some are in EPEL or CodeReady Builder; what no repository has is left out.
	"${sudo[@]}" dnf install -y --setopt=strict=0 "${missing[@]}"
fi

[[ -z ${CI:-} || $wanted != *" check "* ]] || "$(dirname "$0")/setup-kube.sh"

cd "$(dirname "$0")/../test/browser"
[[ $wanted != *" modules "* || node_modules -nt package-lock.json ]] || npm ci --silent --ignore-scripts
