/*
 * A node's Topology=, and the `scontrol update` commands that set it in a running Slurm.
 *
 * Its value is a list of places with commas between them. A place is the name of a topology and a
 * path in it: "ib:root:pod1:leaf3", "nvl:rack2", "loops:ring1:4". Slurm takes a node out of each
 * topology that a command does not name.
 */
#ifndef TOPOPIPE_SLURM_COMMANDS_H
#define TOPOPIPE_SLURM_COMMANDS_H

#include "slurm/read/topologies.h"

/* places.c */

/* The place of a leaf of a normalized topology. */
const char *topology_place(struct arena *arena, const struct topology *topology, int leaf);

/* A listed topology, with what it takes to name the places in it. */
struct places {
	const struct topology *listed;
	struct names names; /* of the groups */
	int *parent;	    /* by group, or NONE */
};

struct places places_of(struct arena *arena, const struct topology *listed);

/* The place of the group of this name, or NULL where there is none. */
const char *places_group(const struct places *places, const char *name);

/* By id in `nodes`: the node's place, or NULL. That of a node with several is not plain. */
const char **places_nodes(const struct places *places, const struct names *nodes);

/* Whether slurmctld starts with a node at `place`, if that is a place of this topology at all. */
bool places_allow(const struct places *places, const char *place);

/* Whether `place` is in the topology of this name. */
bool is_place_in(const char *place, const char *topology);

/* Whether a command can name the place, and a shell leaves it alone. */
bool is_plain_place(const char *place);

/* Appends the places of a value of Topology=. */
void split_places(struct arena *arena, const char *value, struct strings *places);

/* commands.c */

/* One command. */
struct move {
	struct strings nodes;
	const char *places;
};

struct moves {
	struct move *at;
	int count;
};

/*
 * The moves that bring the nodes of `wanted` from where Slurm has them, in `running`, as close to
 * that as commands can. `wanted` has the entries that may change; the nodes keep their places in
 * the others. Only `nodes` are moved. No command makes a root or a block, or moves a switch.
 */
struct moves moves_towards(struct arena *arena, struct topologies running, struct topologies wanted,
			   const struct names *nodes);

/*
 * Adds commands for the nodes whose place in `topology` differs from that in `previous`, which is
 * normalized or NULL. They repeat the nodes' places in the other entries of `file`.
 */
void print_commands(struct text *text, const struct topology *topology,
		    const struct topology *previous, struct topologies file, struct report *report);

#endif
