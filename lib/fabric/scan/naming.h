/* Which host an adapter belongs to, judged by its description and the user's rules. */
#ifndef TOPOPIPE_NAMING_H
#define TOPOPIPE_NAMING_H

#include <regex.h>

#include "base/guid_map.h"
#include "base/hostlist.h"
#include "base/input.h"
#include "graph/graph.h"

/* All zeros is the default: the description's first word, less any domain. */
struct naming {
	bool keep_domain;
	const regex_t *regex; /* its first group is the name */
	struct guid_map map;  /* from GUID to a position in `mapped` */
	struct strings mapped;
};

struct identity {
	char host[HOST_NAME_LIMIT + 1];	  /* empty where the description names none */
	char device[HOST_NAME_LIMIT + 1]; /* such as mlx5_0, or empty */
	bool is_aggregation_node;
};

/* Reads a node name map in the format of infiniband-diags. The first line for a GUID wins. */
bool naming_read_map(struct naming *naming, struct arena *arena, struct input *input);

/* The description that the map gives this GUID, or NULL. */
const char *naming_mapped(const struct naming *naming, uint64_t guid);

void naming_identify(const struct naming *naming, const char *description,
		     struct identity *identity);

/*
 * For a format that omits a node's type: KIND_ADAPTER where its description names a device, such
 * as mlx5_0, else KIND_ROUTER where it says "router", else KIND_ABSENT.
 */
enum kind naming_guess_kind(const char *description);

#endif
