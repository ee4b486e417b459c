/*
 * Slurm's topology.conf and the output of `scontrol show topology`, as a plain model.
 *
 * The model says what the file says: a name may be defined twice, and a child may be undefined or
 * below itself. analyse/slurm_rules.h judges that.
 */
#ifndef TOPOPIPE_TOPOCONF_H
#define TOPOPIPE_TOPOCONF_H

#include "base/input.h"
#include "read/findings.h"

enum topology_kind { TOPOLOGY_TREE, TOPOLOGY_BLOCK, TOPOLOGY_RING, TOPOLOGY_TORUS, TOPOLOGY_FLAT };

/* Limits on a file with all that it includes, besides HOSTLIST_NAME_LIMIT on all its lists. */
enum {
	TOPOCONF_ENTRY_LIMIT = 200000,		/* ten full subnets have 40,000 switches */
	TOPOCONF_BYTE_LIMIT = 32 * 1024 * 1024, /* of text, and again of expanded names */
	TOPOCONF_INCLUDE_DEPTH = 16,
	TOPOCONF_INCLUDE_LIMIT = 10000,
};

/* A switch, block, ring or torus. */
struct topoconf_entry {
	const char *name;
	struct strings nodes, children;	    /* expanded, in the order written, with any repeats */
	const char *node_list, *child_list; /* as written; NULL where the key is absent */
	const char *link_speed;		    /* in decimal; NULL where absent */
	struct place place;
};

struct topoconf {
	const char *name; /* in topology.yaml; else "default" */
	enum topology_kind kind;
	struct place place;
	struct topoconf_entry *entries; /* in file order */
	int count;

	struct ints block_sizes;
	struct place sizes_place;  /* of BlockSizes; line 0 where absent */
	struct place levels_place; /* of BlockLevels, likewise */

	bool shown;	  /* printed by scontrol; the node lists of parents are left out */
	const char *yaml; /* the text, where it proved to be YAML; nothing else is set then */
};

/*
 * Reads a file with all that it includes. Forgives what Slurm would refuse but has one meaning,
 * such as a byte-order mark or a title. Returns NULL, with the reason in the input's report, on
 * any other fault of syntax, where the file defines nothing, and where it is YAML.
 */
struct topoconf *topoconf_read(struct arena *arena, struct input *input);

/*
 * Reads on past faults of syntax, adding each to `findings`. Returns NULL only where reading
 * fails, a limit is passed, or the input is something else, such as a dump.
 */
struct topoconf *topoconf_scan(struct arena *arena, struct input *input, struct findings *findings);

/* "switch", "block"... */
const char *topology_noun(enum topology_kind kind);

/* Builds models, for the readers. Start one with its first three fields. */
struct topoconf_builder {
	struct arena *arena;
	struct findings *findings;
	struct report *report;
	long entries, names, bytes; /* so far, against the limits */
};

/* Expands the lists of `entry` and appends it. A bad hostlist is a finding; a limit fails. */
bool topoconf_add(struct topoconf_builder *builder, struct topoconf *conf,
		  struct topoconf_entry entry);

#endif
