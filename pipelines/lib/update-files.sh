# shellcheck shell=bash disable=SC2154,SC2015,SC2034
# topoconf-update's files: FILE and its copies, and the state directory.

# put SOURCE TARGET [MODEL]: replaces TARGET, or what it links to, atomically and durably. The new
# file has the owner and mode of MODEL, by default TARGET.
put() {
	local target model=${3:-$2} temporary
	[[ -f $2 || ! -e $2 ]] || { cat -- "$1" >"$2"; return; } # a device or a pipe
	target=$(readlink -f -- "$2") || return
	temporary=${target%/*}/.${target##*/}.topopipe
	rm -f -- "$temporary"-* # left by a run that was killed
	temporary+=-$$
	(set -C; cat -- "$1" >"$temporary") &&
		{ [[ ! -e $model ]] || cp --attributes-only --preserve=mode,ownership -- "$model" "$temporary"; } &&
		sync -- "$temporary" && mv -fT -- "$temporary" "$target" &&
		{ sync -- "${target%/*}/" || true; } && return
	rm -f -- "$temporary"
	return 1
}

is_ours() { [[ ! -s $file ]] || grep -q '^# Written by topopipe' -- "$file"; }

# Whether the installed Slurm would load a file. Says why not.
loads() {
	topoconf-check -q "${checking[@]}" -- "$1" >"$scratch/findings" || (($? == 1)) ||
		{ cat "$scratch/findings" >&2; return 1; }
}

check_file() {
	[[ -d $(dirname -- "$file") ]] || die "$file: its directory does not exist"
	[[ ! -e $file || (-f $file && -r $file) ]] || die "$file: not a regular file that can be read"
	is_ours || [[ $adopt ]] ||
		refuse 'topopipe did not write it: see what would be lost with --adopt --dry-run'
}

# Slurm does not start with a file of another format than its name or TopologyPlugin says.
choose_format() {
	local own=tree
	! grep -qsi '^[[:blank:]]*BlockName' -- "$file" || own=block
	[[ $file != *.yaml ]] || own=yaml
	case ${format:=$own}:/$file in
	yaml:*/topology.conf | tree:*/topology.yaml | block:*/topology.yaml)
		usage_error "Slurm cannot read --format $format from ${file##*/}" ;;
	tree:* | block:* | yaml:*) ;;
	*) usage_error '--format needs tree, block or yaml' ;;
	esac
}

is_legible() { [[ -s $1 ]] && topoconf2graph -q -- "$1" &>/dev/null; }

# A slip of the hand in FILE must not cost its names and places, nor the guards their yardstick.
choose_previous() {
	previous=$file
	if [[ -s $file ]] && is_ours && ! is_legible "$file" && is_legible "$state/last"; then
		previous=$state/last
	fi
}

# The wait is for the last stages of a run that was killed.
lock() {
	mkdir -p -- "$state/history" && exec 9>>"$state/lock" || refuse 'give a --state that can be written'
	flock --wait 5 9 || refuse "another run holds $state/lock"
}

list_losses() {
	is_ours && return
	echo "adopted, with the original kept as $file.orig"
	tr -d '\r' <"$file" | cat -v | awk '
		tolower($0) ~ /^include/ { print "lost, line " NR ": " $0; next }
		match(tolower($0), /linkspeed *= *[^ \t]+/) { print "lost, line " NR ": " substr($0, RSTART, RLENGTH) }
		match($0, /#.*[^ \t#]/) { print "lost, line " NR ": " substr($0, RSTART) }'
}

keep_original() {
	local original=$file.orig
	[[ ! -e $original ]] || cmp -s -- "$file" "$original" || original+=.$(date -u +%Y%m%dT%H%M%SZ)
	put "$file" "$original" "$file"
}

# $state/pending exists from before FILE is replaced until a reload has succeeded. It says whether
# there was an old file, which FILE.bak then is. It is empty once that has been put back: Slurm may
# have loaded the new one all the same, so the next run reloads even where nothing has changed.
install_and_reload() {
	check_no_other_edits
	is_ours || keep_original || refuse "cannot write $file.orig"
	if [[ -e $file ]]; then
		put "$file" "$file.bak" "$file" && put <(echo replaced) "$state/pending"
	else
		put <(echo created) "$state/pending"
	fi || refuse 'cannot prepare for a way back'
	# Every Slurm command of every user may read it, whatever cron's umask is.
	(umask 022; put "$new" "$file") || { rm -f -- "$state/pending"; refuse 'cannot write it'; }
	reload_or_undo
}

reload_or_undo() {
	if ! reload_slurm; then
		if [[ $(<"$state/pending") == created ]]; then
			rm -f -- "$(readlink -f -- "$file")"
		else
			put "$file.bak" "$file"
		fi || die "the reload failed, and so did putting $file.bak back; the next run reloads again"
		: >"$state/pending"
		die "the reload failed, so $file is as it was before; the next run tries again"
	fi
	rm -f -- "$state/pending"
}

finish_last_run() {
	[[ -s $state/pending && -s $file ]] && loads "$file" 2>/dev/null || return 0
	check_no_other_edits
	reload_or_undo
	say "finished the last run, which stopped before Slurm had reloaded $file"
}

# Prints the messages that the last good run did not have, then the account: in full where it is
# a dry run's or lists an adoption's losses, else as much as suits a mail.
report() {
	local seen=$state/messages
	[[ -e $seen ]] || seen=/dev/null
	sed -i "s|$scratch/||g" "$scratch/messages"
	[[ $quiet ]] || grep -avxFf "$seen" "$scratch/messages" | awk '!said[$0]++' >&2
	file=$file awk -v dry="$dry_run" -v most=40 '
		NR == 1 { print (dry ? "would update " : "updated ") ENVIRON["file"] ":" }
		dry || NR <= most || /^(adopted|lost),/ { print "  " $0; next }
		{ more++ }
		END { if (more) print "  and " more " more; topoconf-diff " ENVIRON["file"] "{.bak,} lists all" }
	' "$account" >"$scratch/report" &&
		if [[ $output == - ]]; then cat "$scratch/report"; else put "$scratch/report" "$output"; fi ||
		die 'cannot write the account of changes'
}

# The history gets a graph whenever the scan differs from the last.
remember() {
	local graphs
	shopt -s nullglob
	rm -f -- "$state"/history/.*.topopipe-*
	graphs=("$state"/history/*.graph)
	if ((${#graphs[@]} == 0)) || ! cmp -s -- "$scratch/scan.graph" "${graphs[-1]}"; then
		graphs+=("$state/history/$(date -u +%Y%m%dT%H%M%S.%3NZ).graph")
		put "$scratch/scan.graph" "${graphs[-1]}"
	fi &&
		put "$scratch/known.graph" "$state/known.graph" &&
		put "$file" "$state/last" &&
		put <(echo "$shaping") "$state/options" &&
		put "$scratch/messages" "$state/messages" ||
		die "$file is up to date, but $state cannot be written"
	((${#graphs[@]} <= history)) || rm -f -- "${graphs[@]:0:${#graphs[@]}-history}"
}
