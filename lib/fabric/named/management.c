/* leave_out_management(): which networks carry the jobs. */
#include <fnmatch.h>

#include "fabric/named/networks.h"

/* Marks the switches that a glob names, and those to which mostly the ports lead that it names. */
static void follow_glob(struct networks *networks, const char *glob, bool *named_cables)
{
	struct wiring *wiring = networks->wiring;
	bool matched = false;

	for (int end = 0; end < 2 * wiring->cable_count; end++)
		if (is_host_uplink(wiring, end) &&
		    fnmatch(glob, wiring_plug(wiring, end ^ 1).label, 0) == 0)
			matched = named_cables[end / 2] = true;
	for (int s = 0; s < wiring->device_count; s++)
		if (wiring->devices[s].kind == KIND_SWITCH &&
		    fnmatch(glob, wiring->names.shown[s], 0) == 0)
			matched = networks->is_named[s] = true;
	if (!matched)
		report_warn(wiring->report, "patterns that match no switch and no host's port",
			    NULL, "--management %.60s", glob);
}

static void follow_globs(struct networks *networks, struct strings globs)
{
	struct wiring *wiring = networks->wiring;
	bool *named = arena_alloc(networks->arena, wiring->cable_count, sizeof *named);

	for (int i = 0; i < globs.count; i++)
		follow_glob(networks, globs.at[i], named);
	for (int s = 0; s < wiring->device_count; s++) {
		struct ints ends = lists_get(&networks->uplinks, s);
		struct headcount all = {0};
		int count = 0;

		for (int i = 0; i < ends.count; i++) {
			headcount_add(&all, networks, ends.at[i] ^ 1);
			count += named[ends.at[i] / 2];
		}
		networks->is_named[s] |= 2 * count > headcount_total(all);
	}
	for (int cable = 0; cable < wiring->cable_count; cable++)
		wiring->cables[cable].is_management |= named[cable];
}

bool leave_out_management(const struct evidence *evidence, struct strings given)
{
	struct strings globs = {0};
	int doubt[2];

	for (int i = 0; i < given.count; i++)
		if (strcmp(given.at[i], "none") != 0)
			strings_add(evidence->arena, &globs, given.at[i]);
	if (given.count > 0 && globs.count == 0)
		return true;

	struct networks networks = networks_survey(evidence);

	follow_globs(&networks, globs);
	networks_find(&networks);
	if (globs.count == given.count) {
		const struct rivalry *open = networks_judge_rivals(&networks);

		if (open || !networks_judge_loners(&networks, doubt))
			return networks_ask(&networks, open ? open->sides : doubt);
	}
	networks_leave_out(&networks);
	return true;
}
