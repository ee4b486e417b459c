/* networks_leave_out() */
#include "fabric/named/networks.h"

/* A spine that a server's management port is plugged into has far more other cables than such. */
enum { TRUNKS_PER_HOST = 2 };

static const char *why_of(const struct networks *networks, int s)
{
	int id = networks->network_of[s];

	if (networks->is_named[s])
		return "--management names it";
	if (id != NONE)
		return networks->at[id].why;
	return networks->managed[s] > networks->trunks[s] &&
			       networks->wiring->devices[s].kind == KIND_SWITCH
		       ? MANAGES_WORDS
		       : NULL;
}

/* By switch: why it goes, or NULL. Switches without hosts go with the network that they serve. */
static const char **choose_switches(const struct networks *networks)
{
	const struct wiring *wiring = networks->wiring;
	int count = wiring->device_count;
	const char **why = arena_alloc(networks->arena, count, sizeof *why);
	const char **part_why = arena_alloc(networks->arena, count, sizeof *part_why);
	bool *part_stays = arena_alloc(networks->arena, count, sizeof *part_stays);
	int *staying = ints_filled(networks->arena, count, 0); /* cables to switches that stay */

	for (int s = 0; s < count; s++) {
		if (why_of(networks, s))
			part_why[networks->part_of[s]] = why_of(networks, s);
		else if (networks->network_of[s] != NONE)
			part_stays[networks->part_of[s]] = true;
	}
	for (int end = 0; end < 2 * wiring->cable_count; end++)
		staying[wiring_device_at(wiring, end)] +=
			is_trunk(networks, end) &&
			!why_of(networks, wiring_device_at(wiring, end ^ 1));
	for (int s = 0; s < count; s++) {
		int part = networks->part_of[s],
		    hosts = lists_get(&networks->hosts_of, s).count + networks->managed[s];

		if (networks->is_named[s] ||
		    (why_of(networks, s) && staying[s] <= TRUNKS_PER_HOST * hosts))
			why[s] = why_of(networks, s);
		else if ((!part_stays[part] && networks->count > 0) ||
			 (hosts == 0 && staying[s] <= 1 && staying[s] < networks->trunks[s]))
			why[s] = why_of(networks, s) ? why_of(networks, s) : part_why[part];
	}
	return why;
}

/* One note for each reason. */
static void note_switches(const struct networks *networks, const char **why)
{
	struct names reasons = {.arena = networks->arena};
	int count = networks->wiring->device_count,
	    *reason_of = ints_filled(networks->arena, count, NONE);

	for (int s = 0; s < count; s++)
		if (why[s])
			reason_of[s] = names_add(&reasons, why[s]);

	struct lists switches = lists_group(networks->arena, reasons.count, reason_of, NULL, count);

	for (int i = 0; i < reasons.count; i++)
		report_note(networks->wiring->report,
			    "left out %s as the management network, because %s",
			    wiring_brief(networks->wiring, lists_get(&switches, i)), reasons.at[i]);
}

static void note_hosts(const struct networks *networks)
{
	struct wiring *wiring = networks->wiring;
	struct lists kept = wiring_ends(networks->arena, wiring);
	struct ints hosts = {0};

	for (int device = 0; device < wiring->device_count; device++)
		if (wiring->devices[device].has_management && lists_get(&kept, device).count == 0)
			ints_add(networks->arena, &hosts, device);
	if (hosts.count > 0)
		report_note(wiring->report,
			    "left out %s, because their only cables are for management",
			    wiring_brief(wiring, hosts));
}

void networks_leave_out(struct networks *networks)
{
	struct wiring *wiring = networks->wiring;
	const char **why = choose_switches(networks);

	for (int end = 0; end < 2 * wiring->cable_count; end++) {
		int near = wiring_device_at(wiring, end);

		wiring->cables[end / 2].is_management |=
			why[near] || is_managed_at(networks->evidence, end) ||
			(is_host_uplink(wiring, end) && why_of(networks, near));
	}
	for (int end = 0; end < 2 * wiring->cable_count; end++) {
		const struct cable *cable = &wiring->cables[end / 2];

		wiring->devices[wiring_device_at(wiring, end)].has_management |=
			cable->is_management && !cable->left_out &&
			wiring_kind_at(wiring, end) == KIND_HOST;
	}
	for (int i = 0; i < wiring->cable_count; i++)
		wiring->cables[i].left_out |= wiring->cables[i].is_management;
	note_switches(networks, why);
	note_hosts(networks);
}
