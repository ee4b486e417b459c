/* Which of the names in some input stand for one device. */
#ifndef TOPOPIPE_DEVICE_NAMES_H
#define TOPOPIPE_DEVICE_NAMES_H

#include "base/names.h"

struct device_names {
	int *device_of;	    /* by spelling */
	struct names keys;  /* by device: its name in lower case, from which its ID is made */
	const char **shown; /* by device: the name for the graph, spelled as it first came */
};

/*
 * Names that differ only in case, or in having a domain, are one device. Where one short name comes
 * with several domains, those are several devices, which keep their full names.
 */
struct device_names device_names_group(struct arena *arena, const struct names *spellings,
				       bool keep_domain);

/* The device that `name` stands for, or NONE. */
int device_names_find(const struct device_names *names, const char *name);

#endif
