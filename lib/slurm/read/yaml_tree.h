/* YAML as a tree of plain values. yaml_tree_absent.c stands in where libyaml is missing. */
#ifndef TOPOPIPE_SLURM_YAML_TREE_H
#define TOPOPIPE_SLURM_YAML_TREE_H

#include "slurm/findings.h"

enum {
	YAML_DEPTH_LIMIT = 32,	    /* topology.yaml is at most eight deep */
	YAML_VALUE_LIMIT = 1000000, /* a switch takes three */
};

enum yaml_type { YAML_TEXT, YAML_LIST, YAML_MAP };

struct yaml_value {
	enum yaml_type type;
	int line;
	const char *key;	  /* within a map */
	const char *text;	  /* "" for a null, a list and a map */
	struct yaml_value *first; /* of a list or map */
	struct yaml_value *next;
};

/*
 * Parses the first document of `text`. Bad syntax is a finding, and leaves `*root` NULL. Fails past
 * a limit, on an alias, and without libyaml.
 */
bool yaml_parse(const char *text, const char *file, struct findings *findings,
		struct report *report, struct yaml_value **root);

#endif
