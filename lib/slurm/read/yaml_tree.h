/* YAML as a tree of plain values. yaml_tree_absent.c stands in where libyaml is missing. */
#ifndef TOPOPIPE_SLURM_YAML_TREE_H
#define TOPOPIPE_SLURM_YAML_TREE_H

#include <strings.h>

#include "slurm/findings.h"

enum {
	YAML_DEPTH_LIMIT = 32,	    /* topology.yaml is at most eight deep */
	YAML_VALUE_LIMIT = 1000000, /* a switch takes three */
};

enum yaml_type { YAML_TEXT, YAML_LIST, YAML_MAP };

struct yaml_value {
	enum yaml_type type;
	int line, column; /* where it starts, or in a map its key does; columns count from 0 */
	int last_line;
	bool is_flow;		  /* a list or map in brackets */
	const char *key;	  /* within a map */
	const char *text;	  /* "" for a list and a map; `null` is text, as to Slurm */
	struct yaml_value *first; /* of a list or map */
	struct yaml_value *next;
};

/* The last value of `key` in a map, or NULL. */
static inline const struct yaml_value *yaml_find(const struct yaml_value *map, const char *key)
{
	const struct yaml_value *found = NULL;

	for (const struct yaml_value *value = map->first; value; value = value->next)
		if (map->type == YAML_MAP && strcmp(value->key, key) == 0)
			found = value;
	return found;
}

/* Slurm takes all for true but these. */
static inline bool yaml_is_true(const struct yaml_value *value)
{
	static const char *const denials[] = {"", "false", "f", "no", "n", "off", "0"};

	for (int i = 0; value && i < COUNT_OF(denials); i++)
		if (strcasecmp(value->text, denials[i]) == 0)
			return false;
	return value;
}

/*
 * Parses the first document of `text`. Bad syntax is a finding, and leaves `*root` NULL. Fails past
 * a limit, on an alias, and without libyaml.
 */
bool yaml_parse(const char *text, const char *file, struct findings *findings,
		struct report *report, struct yaml_value **root);

#endif
