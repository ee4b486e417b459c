/* Reading any of Slurm's topology files: topology.conf, topology.yaml, or scontrol's output. */
#ifndef TOPOPIPE_SLURM_TOPOLOGIES_H
#define TOPOPIPE_SLURM_TOPOLOGIES_H

#include "base/input.h"
#include "slurm/findings.h"
#include "slurm/topology.h"

/* The listed topologies of a file. Only topology.yaml has other than one. */
struct topologies {
	struct topology *at;
	int count;
};

/*
 * Reads a file with all that it includes; the content tells which kind it is. Each fault of syntax
 * is a finding. Fails only where reading fails, a limit is passed, or the input is something else.
 */
bool topologies_scan(struct arena *arena, struct input *input, struct findings *findings,
		     struct topologies *topologies);

/* The same for `text`, as if it were the file `path`, beside which its Include lines look. */
bool topologies_scan_text(const char *text, const char *path, struct findings *findings,
			  struct topologies *topologies, struct report *report);

/* Scans `text`, and adds what Slurm's rules find. `nodes` are those of slurm.conf, or NULL. */
bool topologies_check_text(const char *text, const char *path, const struct strings *nodes,
			   struct findings *findings, struct report *report);

/*
 * Reads a file to work with it. Forgives what Slurm would refuse but has one meaning, such as a
 * byte-order mark or a title. Fails on any other fault, and where the file defines nothing.
 */
bool topologies_load(struct arena *arena, struct input *input, struct topologies *topologies);
bool topologies_load_text(const char *text, const char *path, struct topologies *topologies,
			  struct report *report);

/* The topology called `name`, or the default where that is NULL; NULL where there is none. */
const struct topology *topologies_get(struct topologies topologies, const char *name);

/* The default where that is blocks, else the first that is; or NULL. */
const struct topology *topologies_blocks(struct topologies topologies);

/* The default, unless that is blocks beside a tree: then the first tree. */
const struct topology *topologies_tree(struct topologies topologies);

/* topologies_get(), which says so in the input's report where there is none. */
const struct topology *topologies_find(struct topologies topologies, const char *name,
				       struct input *input);

/* Scans and finds, forgiving as topologies_load() does. Slurm's rules are not applied. */
const struct topology *topology_read(struct arena *arena, struct input *input, const char *name,
				     struct findings *findings);

/*
 * Adds a finding for each breach, by the releases of `findings`. `configured` is the nodes of
 * slurm.conf, or NULL where they are not known.
 */
void slurm_check(const struct topology *conf, const struct strings *configured,
		 struct findings *findings);

#endif
