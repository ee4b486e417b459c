/* Slurm's hostlists, such as "cn[01-16,20],gpu1". */
#ifndef TOPOPIPE_HOSTLIST_H
#define TOPOPIPE_HOSTLIST_H

#include "base/names.h"
#include "base/text.h"

enum {
	HOSTLIST_NAME_LIMIT = 1000000, /* twenty full subnets */
	HOST_NAME_LIMIT = 255,	       /* bytes: the most that DNS allows */
	HOSTLIST_RANGE_LIMIT = 65536,  /* Slurm's limit on one range */
};

/*
 * Appends the names of `list` to `names`, in order and with any repeats. Commas and blanks
 * separate items. Returns NULL, or what is wrong with the list. An item that would take `names`
 * past HOSTLIST_NAME_LIMIT is refused before it is expanded.
 */
const char *hostlist_expand(struct arena *arena, const char *list, struct strings *names);

/* What hostlist_expand() returns for a list that is well formed, but past the limit. */
extern const char hostlist_too_long[];

/* Adds a hostlist that expands, here and in Slurm, to exactly `names` in their order. */
void hostlist_add(struct text *text, struct strings names);

/* The same as a string. */
const char *hostlist_string(struct arena *arena, struct strings names);

/* For a message: the same, with "..." in place of what would not fit on a line. */
const char *hostlist_brief(struct arena *arena, struct strings names);

/*
 * Whether `name` is plain text in a hostlist, a config file and a command line. ALL and DEFAULT, in
 * any case, are not: Slurm reads them as every node.
 */
bool is_host_name(const char *name);

/* Whether `name` is safe as a SwitchName in every release of Slurm. */
bool is_switch_name(const char *name);

#endif
