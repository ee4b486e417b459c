/* Between a topology and Slurm's files, and between those and a graph. */
#ifndef TOPOPIPE_SLURM_TOPOLOGY_H
#define TOPOPIPE_SLURM_TOPOLOGY_H

#include "groups/match.h"

/* Slurm's name for the topology of topology.conf. */
#define DEFAULT_TOPOLOGY "default"

/* For the names of switches and blocks. */
extern const struct name_rules slurm_name_rules;

/* "switch", "block"... */
const char *topology_noun(enum topology_kind kind);

/* Whether a listed topology uses feature{}, so that not all of its nodes are known. */
bool topology_has_features(const struct topology *listed);

/* Fails where a group of a listed topology has an empty name, which Slurm lets pass. */
bool topology_has_names(const struct topology *listed, struct report *report);

/* A linked copy of a listed topology that has no fatal fault. Fails as above. */
struct topology *topology_link(struct arena *arena, const struct topology *listed,
			       struct report *report);

/* Links and resolves. Groups keep the file's order, and empty leaves stay. */
struct topology *topology_from_file(struct arena *arena, const struct topology *listed,
				    struct report *report);

/*
 * The normalized topology of a graph's virtual switches, with link speeds and block sizes, whatever
 * Slurm may think of it. Its nodes are the graph's hosts, with the same indexes.
 */
struct topology *topology_from_tree(struct arena *arena, const struct tree *tree,
				    struct report *report);

/*
 * A normalized graph with a virtual switch for each group of a listed topology, and their hosts and
 * members. Fails on a cycle, and on a group with no name.
 */
struct graph *topology_to_graph(struct arena *arena, const struct topology *listed,
				struct report *report);

#endif
