# Turns a command's --help into its bash completion.

NR == 1 { command = $2 }
/^  (-., |    )--/ {
	short = $1 ~ /,$/
	option = $(1 + short)
	options = options " " option
	argument = $(2 + short)
	# An argument stands one blank after its option. Only files and directories are offered.
	if (index($0, option " " argument) && argument ~ /^[A-Z]/ && argument !~ /FILE|DIR|GRAPH|DUMP|PATH/)
		no_file = no_file " | " option (short ? " | " substr($1, 1, 2) : "")
}
END {
	name = "_topopipe_" command
	gsub(/-/, "_", name)
	print name "() {"
	if (no_file)
		print "\tcase $3 in" substr(no_file, 3) ") compopt +o default 2>/dev/null; return 0 ;; esac"
	print "\t[[ $2 != -* ]] || mapfile -t COMPREPLY < <(compgen -W '" substr(options, 2) "' -- \"$2\")"
	print "}"
	print "complete -o default -F " name " " command
}
