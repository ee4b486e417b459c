# shellcheck shell=bash
# What every pipeline shares. It sets $bin to its own directory, defines usage(), and loads this.

set -u -o pipefail
export LC_ALL=C

program=${0##*/}
# The filters come first, beside the pipeline; cron's PATH lacks the InfiniBand tools.
PATH=${bin:?}:$PATH:/usr/sbin:/sbin
quiet=''
strict=''
output=-

say() { printf '%s: %s\n' "$program" "${*//[[:cntrl:]]/?}" >&2; }
die() { say "$@"; exit 2; }
usage_error() { die "$*; see '$program --help'"; }

warn() {
	[[ -n $quiet && -z $strict ]] || say "warning: $*"
	[[ -z $strict ]] || die 'stopping, since --strict makes warnings errors'
}

# The options of usage(), as getopt(1) wants them, so that help and parsing cannot differ.
long_options() { usage | sed -En 's/^  (-., |    )--([a-z0-9-]+)( [A-Z])?.*/\2\3/p' | sed 's/ ./:/'; }
short_options() { usage | sed -En 's/^  -(.), --[a-z0-9-]+( [A-Z])?.*/\1\2/p' | sed 's/ ./:/'; }

# take_once NAME VALUE: refuses a second value that differs, since one of the two would be ignored.
# The options in $repeatable may have several.
declare -A given=()
take_once() {
	[[ ${repeatable-} == *$1* || ${given[$1]-$2} == "$2" ]] ||
		usage_error "$1 is given twice, as '${given[$1]}' and as '$2'; give it once"
	given[$1]=$2
}

# parse_options ARGUMENT...: acts on the common options, calls `option NAME [VALUE]` for each
# other one, and leaves the rest in $operands. A short option keeps its short NAME.
# shellcheck disable=SC2034
parse_options() {
	local long short parsed
	long=$(long_options | tr '\n' ,) short=$(short_options | tr -d '\n')
	parsed=$(getopt -n "$program" -o "$short" -l "$long" -- "$@" 2>&1) ||
		{ parsed=${parsed%%$'\n'*}; usage_error "${parsed#*: }"; }
	eval "set -- $parsed" # getopt has quoted every word
	while [[ $1 != -- ]]; do
		case $1 in
		-h | --help) usage || exit 2; exit ;;
		-V | --version) echo "$program (topopipe) @VERSION@" || exit 2; exit ;;
		-q | --quiet) quiet=--quiet ;;
		--strict) strict=--strict ;;
		-o | --output) take_once --output "$2"; output=$2; shift ;;
		*) if [[ ,$long == *,${1#--}:,* || $short == *${1#-}:* ]]; then
			take_once "$1" "$2"; option "$1" "$2"; shift
		else
			option "$1"
		fi ;;
		esac
		shift
	done
	operands=("${@:2}")
}

# Makes $scratch, a private directory that goes when the pipeline ends.
make_scratch() {
	scratch=$(mktemp -d) || exit 2
	trap 'rm -rf -- "$scratch"' EXIT
}
