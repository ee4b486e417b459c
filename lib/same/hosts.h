/*
 * The same host: which of these names is that one?
 *
 * A fabric, a plan, Slurm and Kubernetes may each spell a host in their own way. The exact name
 * counts first. Names that are left over then match whatever their case, then their domain, then
 * an -ib or -ib0 ending, then their leading zeros, but only where that pairs one with one.
 */
#ifndef TOPOPIPE_SAME_HOSTS_H
#define TOPOPIPE_SAME_HOSTS_H

#include "base/input.h"
#include "graph/graph.h"

/*
 * For each of `names`, its id in `others` or NONE. No id comes twice: of equal names, the first
 * gets it. Two names that both have a domain match only if it is the same domain.
 */
int *match_hosts(struct arena *arena, struct strings names, const struct names *others);

/* Each of `names` as `others` spells it, or as it is where it has no match. */
struct strings respell_hosts(struct arena *arena, struct strings names, const struct names *others);

/* The length of `name` without its domain. An address, or a name such as leaf1.2, has none. */
size_t short_name_length(const char *name);

/* The table of --rename. Start one as `struct renames renames = {.hosts.arena = arena}`. */
struct renames {
	struct names hosts;
	struct strings nodes; /* by host */
};

/* Reads lines of "HOST NODE", where both may be hostlists of one length; '#' starts a comment. */
bool renames_read(struct renames *renames, struct input *input);

/* What `renames`, which may be NULL, calls this host; else the host's own name. */
const char *renamed(const struct renames *renames, const char *host);

/* The same for each host of a graph. These are the names to match with a scheduler's nodes. */
struct strings renamed_hosts(struct arena *arena, const struct graph *graph,
			     const struct renames *renames);

/*
 * A copy of the graph, for reading only, whose hosts have these names. All indexes stay, and
 * entities_find() still knows the hosts by their former names.
 */
struct graph *graph_with_host_names(struct arena *arena, const struct graph *graph,
				    struct strings names);

/* Which of the names within one source, such as a table of cables, stand for one device. */
struct device_names {
	int *device_of;	    /* by spelling */
	struct names keys;  /* by device: its name in lower case, from which its ID is made */
	const char **shown; /* by device: the name for the graph, spelled as it first came */
};

/*
 * Within one source only case and domain do not count, since it may well have both cn01 and cn001.
 * Where one short name comes with several domains, those are several devices, which keep their
 * full names.
 */
struct device_names device_names_group(struct arena *arena, const struct names *spellings,
				       bool keep_domain);

/* The device that a name from the same source stands for, or NONE. */
int device_names_find(const struct device_names *names, const char *name);

/* Adds `name` in lower case and without leading zeros: "Leaf007" gives "leaf7". */
void text_add_name_key(struct text *text, const char *name);

#endif
