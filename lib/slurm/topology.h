/*
 * One of Slurm's topologies, as a plain model of what its file says: a name may be defined twice,
 * and a child may be undefined or below itself. slurm/slurm_rules.h judges that.
 */
#ifndef TOPOPIPE_TOPOLOGY_H
#define TOPOPIPE_TOPOLOGY_H

#include "graph/graph.h"
#include "slurm/findings.h"

enum topology_kind { TOPOLOGY_TREE, TOPOLOGY_BLOCK, TOPOLOGY_RING, TOPOLOGY_TORUS, TOPOLOGY_FLAT };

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

	bool shown;	/* printed by scontrol; the node lists of parents are left out */
	bool from_yaml; /* an entry of topology.yaml */
	bool secondary; /* and not its default, so it need not hold every node */
};

/* "switch", "block"... */
const char *topology_noun(enum topology_kind kind);

/*
 * A normalized graph with a virtual switch for each entry, and their hosts and members. Of entries
 * with one name the members are united. An undefined child is dropped with a warning; a cycle
 * fails.
 */
struct graph *topoconf_to_graph(struct arena *arena, const struct topoconf *conf,
				struct report *report);

#endif
