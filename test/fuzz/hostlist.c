/* Hostlists: whatever expands comes back the same through compression. */
#include "expansion.h"
#include "fuzz.h"

#include "base/hostlist.h"

static void fuzz(struct arena *arena, struct input *input)
{
	struct strings names = {0}, again = {0};

	if (expands_too_far(input) || !input_hostlists(input, arena, &names))
		return;
	require(!hostlist_expand(arena, hostlist_string(arena, names), &again));
	require(again.count == names.count);
	for (int i = 0; i < names.count; i++)
		require(strcmp(names.at[i], again.at[i]) == 0);
}
