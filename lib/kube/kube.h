/*
 * Kubernetes, whose schedulers take the topology from labels on nodes. We never talk to its API:
 * we read what kubectl prints, and write what kubectl applies.
 *
 * tier    One level of the tree as a label. Tier 0 names a node's leaf.
 * domain  A node's NVLink domain, as a label too.
 */
#ifndef TOPOPIPE_KUBE_H
#define TOPOPIPE_KUBE_H

#include "base/input.h"
#include "graph/graph.h"
#include "slurm/write/emit.h"

/* Twice what Kueue takes, and no more than old and new groups are matched on. */
enum { TIER_LIMIT = 32 };

struct kube_node {
	const char *name;
	const char *uid;    /* or NULL */
	const char *labels; /* as tags; only those that tell its place, and Slinky's annotation */
};

struct cluster {
	struct arena *arena;
	struct strings tier_keys; /* a site's own keys, from the leaf up; or empty */
	struct kube_node *nodes;  /* in natural order */
	int count;
	struct names index;
	struct names keys; /* of the labels that are kept */
};

struct cluster *cluster_create(struct arena *arena, struct strings tier_keys);

/* Adds the nodes of `kubectl get nodes -o json`. Fails where there are none. Indexes change. */
bool cluster_read(struct cluster *cluster, struct input *input);

/* Whose keys the labels have. Ours come first, and a row with no name last. */
struct key_set {
	const char *name;
	const char *tier_prefix; /* the tier's number follows */
	const char *domain;
};

extern const struct key_set key_sets[];

/*
 * A normalized graph of the nodes as hosts, with the tree that their labels give and nvlink=. Fails
 * where no label tells of either.
 */
struct graph *cluster_to_graph(const struct cluster *cluster, bool keep_domain, bool one_root,
			       struct report *report);

struct kube_options;

/* A row of the table of output formats. `write` may fold the graph. */
struct kube_format {
	const char *name;
	bool (*write)(struct text *text, const struct cluster *cluster, struct graph *graph,
		      const struct kube_options *options, struct report *report);
	const char *api_version; /* of a Topology object */
	bool is_slurms;		 /* it follows Slurm's file, and has no labels */
};

/* The default comes first, and a row with no name last. */
extern const struct kube_format kube_formats[];

/* kube-emit(1) explains these. */
struct kube_options {
	const struct kube_format *format;
	const struct key_set *keys;
	const struct renames *renames; /* or NULL */
	int levels;		       /* 0 keeps all */
	int max_change;		       /* 100 lets all pass */
	struct emit_options slurm;     /* of the file that Slinky's annotation follows */
};

#endif
