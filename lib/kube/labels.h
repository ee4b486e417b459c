/* What the files of this folder share: the labels of a cluster as a table. */
#ifndef TOPOPIPE_KUBE_LABELS_H
#define TOPOPIPE_KUBE_LABELS_H

#include "groups/match.h"
#include "kube/kube.h"

/* NVIDIA's GPU operator sets it to UUID.CLIQUE, as nvlink2hosts does the tag. We never write it. */
#define CLIQUE_KEY "nvidia.com/gpu.clique"
#define DOMAIN_TAG "nvlink"

#define SLINKY_KEY "topology.slinky.slurm.net/spec"

/* Each column has a value for each node of the cluster, or NULL. */
struct labels {
	const struct cluster *cluster;
	int depth; /* how many tiers; the columns above those are empty or NULL */
	const char **tiers[TIER_LIMIT];
	const char **domains;
};

/* labels.c */

const char *tier_key(struct arena *arena, const struct key_set *keys, int tier);

/* The values that the nodes have for one key. */
const char **column_read(const struct cluster *cluster, const char *key);
const char **column_create(const struct cluster *cluster);

/* How many nodes have a value. */
int column_count(const struct cluster *cluster, const char **column);

/* The nodes' NVLink domains as the GPU operator gives them. */
const char **column_of_cliques(const struct cluster *cluster);

/* The nodes, with their indexes, in a leaf for each value. It is normalized. */
struct topology *column_to_leaves(const struct cluster *cluster, const char **column);
const char **column_of_leaves(const struct cluster *cluster, const struct topology *leaves);

/* The labels that the cluster has now. Its depth ends at the highest tier that any node has. */
struct labels labels_read(const struct cluster *cluster, const struct key_set *keys);

/* label_tree.c */

/*
 * The normalized tree that the tiers give. Its nodes have the cluster's indexes, and a group's
 * `position` is the lowest tier that stands for it. If values are `unique` within their tier, a
 * value under two parents is a fault; otherwise it names two groups.
 */
struct topology *labels_tree(const struct labels *labels, bool unique, struct report *report);

/* values.c */

/* A value without the number that makes it sort. */
const char *value_name(const char *value);

/*
 * Gives values to the groups of each tier, which `groups` has as leaves whose `position` is that
 * of their first leaf in tier 0. Those that `old` has too keep their value.
 */
void values_of_tiers(struct labels *labels, struct topology *const *groups,
		     const struct labels *old, const struct renames *renames,
		     struct report *report);

/* The same for the nodes' domains. A node that has none keeps that of `old`. */
void values_of_domains(struct labels *labels, const char **domains, const struct labels *old,
		       const struct renames *renames, struct report *report);

/* plan.c */

/* For each of `hosts`, its node or NONE. Fails where none is a node. */
int *nodes_of_hosts(const struct cluster *cluster, struct strings hosts, struct report *report);

/* Fails with the error of a guard of groups/guards.h, and how to go on. */
bool refuse_change(const struct report *guard, struct report *report);

/*
 * The labels that the nodes are to have. A node has all tiers or none. Fails where no node has a
 * place or a domain, and where a guard objects to the change.
 */
bool labels_plan(struct labels *labels, const struct labels *old, struct graph *graph,
		 const struct kube_options *options, struct report *report);

/* levels.c */

/* The keys of the Topology for the tiers, from the widest down. The domain's is one if it nests. */
struct strings topology_levels(const struct labels *labels, const struct key_set *keys);

/* slinky.c */

/* The value of Slinky's annotation for each node. NULL on failure. */
const char **slinky_plan(const struct cluster *cluster, struct graph *graph,
			 const struct kube_options *options, struct report *report);

#endif
