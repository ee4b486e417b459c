/*
 * What libhwloc found in one machine, flat, so that it can pass from one process to another.
 *
 * Each fact is a byte for its type, a name and a block of tags. A NUL follows the last.
 */
#ifndef TOPOPIPE_HWLOC_FACTS_H
#define TOPOPIPE_HWLOC_FACTS_H

#include "graph/tags.h"

/* Each adapter lists its nearest GPUs, so their number has to be bounded. */
enum { GPU_LIMIT = 256 };

enum fact_type {
	FACT_HOST = 1, /* comes first; the name is its HostName, or empty */
	FACT_CUT_DOWN, /* most of its threads are missing */
	FACT_ADAPTER,  /* the name is its ID */
	FACT_PORT,     /* of the last adapter; the name is its number */

	/* Each of these stands alone. */
	FACT_TOO_MANY_GPUS,
	FACT_BAD_CHANGE, /* the name is the change's place */
};

struct fact {
	enum fact_type type;
	const char *name, *tags;
};

static inline void fact_add(struct text *facts, enum fact_type type, const char *name,
			    const char *tags)
{
	text_add_char(facts, (char)type);
	text_add_bytes(facts, name, strlen(name) + 1);
	for (const char *tag = tags; *tag; tag = tag_next(tag))
		text_add_bytes(facts, tag, strlen(tag) + 1);
	text_add_char(facts, '\0');
}

/* There must be one. */
static inline struct fact fact_first(const char *facts)
{
	return (struct fact){*facts, facts + 1, facts + strlen(facts) + 1};
}

/* Takes the first fact off `*facts`. False where none is left. */
static inline bool fact_take(const char **facts, struct fact *fact)
{
	if (!**facts)
		return false;
	*fact = fact_first(*facts);
	for (*facts = fact->tags; **facts;)
		*facts = tag_next(*facts);
	++*facts;
	return true;
}

#endif
