/* Which names of switches and blocks Slurm reads as they are. */
#include "base/hostlist.h"
#include "base/parse.h"
#include "slurm/topology.h"

/* Slurm refuses a longer name, and one whose last digits overflow 64 bits. */
enum { NAME_LIMIT = 64, TAIL_LIMIT = 18 };

/* Leaves room for a mark at each end and a number. */
enum { MENDED_LENGTH = NAME_LIMIT - 16 };

/* Names that people have chosen may go beyond is_switch_name(), with a dot or a first digit. */
static bool is_loadable(const char *name)
{
	size_t length = strlen(name), tail = 0;

	while (tail < length && is_digit(name[length - 1 - tail]))
		tail++;
	return is_host_name(name) && length <= NAME_LIMIT && tail <= TAIL_LIMIT;
}

static const char *mend_name(struct arena *arena, const char *name)
{
	char *mended =
		arena_printf(arena, "%s%.*s", is_letter(*name) ? "" : "n", MENDED_LENGTH, name);

	for (char *at = mended; *at; at++)
		if (!is_letter(*at) && !is_digit(*at) && *at != '-')
			*at = '_';
	return is_loadable(mended) ? mended : arena_printf(arena, "%s_", mended);
}

const struct name_rules slurm_name_rules = {is_loadable, mend_name,
					    "names that Slurm would misread"};
