/* Node name maps: a description yields no host, or one whose name is safe. */
#include "fuzz.h"

#include "fabric/scan/naming.h"

static void fuzz(struct arena *arena, struct input *input)
{
	struct naming naming = {0};
	struct identity identity;

	naming_read_map(&naming, arena, input);
	for (int i = 0; i < naming.mapped.count; i++) {
		naming_identify(&naming, naming.mapped.at[i], &identity);
		require(!*identity.host || is_host_name(identity.host));
	}
}
