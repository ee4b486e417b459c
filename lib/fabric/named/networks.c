/* networks_survey() and networks_find() */
#include "fabric/named/networks.h"

#include <math.h>

#include "base/tally.h"

/* Finding a host's rivalries takes the square of its switches. 8 rails in 8 planes are a quarter.
 */
enum { COMPARED_SWITCHES = 256 };

/* In the vote on what a switch is for, a host that has other switches outweighs a rack of BMCs. */
enum { VOTES_OF_A_CHOOSER = 64 };

bool is_host_uplink(const struct wiring *wiring, int end)
{
	return !wiring->cables[end / 2].left_out && wiring_kind_at(wiring, end) == KIND_SWITCH &&
	       wiring_kind_at(wiring, end ^ 1) == KIND_HOST;
}

bool is_managed_at(const struct evidence *evidence, int end)
{
	return wiring_kind_at(evidence->wiring, end) == KIND_SWITCH
		       ? label_at(evidence, end).is_management
		       : label_at(evidence, end).type == PORT_BMC;
}

bool is_trunk(const struct networks *networks, int end)
{
	const struct wiring *wiring = networks->wiring;

	return !wiring->cables[end / 2].left_out && wiring_kind_at(wiring, end) == KIND_SWITCH &&
	       wiring_kind_at(wiring, end ^ 1) == KIND_SWITCH &&
	       !is_managed_at(networks->evidence, end) &&
	       !is_managed_at(networks->evidence, end ^ 1);
}

void headcount_add(struct headcount *count, const struct networks *networks, int end)
{
	int host = wiring_device_at(networks->wiring, end);
	struct label_facts label = label_at(networks->evidence, end);
	bool answered = networks->wiring->devices[host].answered;

	if (answered || lists_get(&networks->switches_of, host).count > 1 ||
	    (!label.is_management && label.type != PORT_ADDRESS))
		count->hosts++;
	else
		count->others++;
	count->has_answer |= answered;
}

/* Each host brings a BMC, and perhaps a power strip or a switch. Any more are hosts after all. */
int headcount_total(struct headcount count)
{
	enum { OTHERS_PER_HOST = 2, OTHERS_ANYWAY = 4 };
	int surplus = count.others - OTHERS_PER_HOST * count.hosts - OTHERS_ANYWAY;

	return count.hosts + (count.has_answer ? 0 : max_int(surplus, 0));
}

static void join_switches(struct networks *networks)
{
	const struct wiring *wiring = networks->wiring;

	networks->part_of = ints_sequence(networks->arena, wiring->device_count);
	networks->pod_of = ints_sequence(networks->arena, wiring->device_count);
	networks->managed = ints_filled(networks->arena, wiring->device_count, 0);
	networks->trunks = ints_filled(networks->arena, wiring->device_count, 0);
	for (int end = 0; end < 2 * wiring->cable_count; end++) {
		int near = wiring_device_at(wiring, end), far = wiring_device_at(wiring, end ^ 1);

		networks->managed[near] += is_managed_at(networks->evidence, end ^ 1) &&
					   !is_managed_at(networks->evidence, end);
		if (!is_trunk(networks, end))
			continue;
		networks->trunks[near]++;
		sets_join(networks->part_of, near, far);
		if (lists_get(&networks->hosts_of, near).count > 0)
			sets_join(networks->pod_of, near, far);
	}
	for (int s = 0; s < wiring->device_count; s++) {
		networks->part_of[s] = sets_find(networks->part_of, s);
		networks->pod_of[s] = sets_find(networks->pod_of, s);
		networks->has_gaps |= wiring->is_heard && wiring->devices[s].kind == KIND_SWITCH &&
				      !wiring->devices[s].answered;
	}
}

struct networks networks_survey(const struct evidence *evidence)
{
	struct wiring *wiring = evidence->wiring;
	struct arena *arena = evidence->arena;
	struct networks networks = {evidence, wiring, arena, .rivalry_of.arena = arena};
	int count = 2 * wiring->cable_count, devices = wiring->device_count;
	int *hosts = ints_filled(arena, count, NONE), *switches = ints_filled(arena, count, NONE);

	for (int end = 0; end < count; end++) {
		if (!is_host_uplink(wiring, end) || is_managed_at(evidence, end) ||
		    is_managed_at(evidence, end ^ 1) ||
		    wiring->devices[wiring_device_at(wiring, end ^ 1)].is_doubtful)
			continue;
		hosts[end] = wiring_device_at(wiring, end ^ 1);
		switches[end] = wiring_device_at(wiring, end);
	}
	networks.uplinks = lists_group(arena, devices, switches, NULL, count);
	networks.switches_of = lists_group(arena, devices, hosts, switches, count);
	lists_sort_unique(&networks.switches_of);
	networks.hosts_of = lists_invert(arena, &networks.switches_of, devices);
	networks.is_named = arena_alloc(arena, devices, sizeof *networks.is_named);
	networks.mark = ints_filled(arena, devices, 0);
	join_switches(&networks);
	return networks;
}

static int rate_at(const struct wiring *wiring, int end)
{
	const struct cable *cable = &wiring->cables[end / 2];
	int rate = (int)fmin(1000 * tags_real(cable->tags, "gbps"), UNNAMED_RATE - 1);

	return rate == NO_RATE && cable->has_unnamed_rate ? UNNAMED_RATE : rate;
}

/* What most of a switch's hosts use it for. */
struct purpose {
	int end; /* one of the hosts' ports that have the most usual name */
	int rate;
};

/* Of names that are equally usual, the faster wins. */
static int find_usual_port(const struct networks *networks, struct ints ends, struct tally *votes)
{
	const struct wiring *wiring = networks->wiring;
	const int *label_of = networks->evidence->label_of;
	int best = NONE;

	tally_clear(votes);
	for (int i = 0; i < ends.count; i++) {
		int host = wiring_device_at(wiring, ends.at[i] ^ 1);

		tally_add(votes, label_of[ends.at[i] ^ 1],
			  lists_get(&networks->switches_of, host).count > 1
				  ? VOTES_OF_A_CHOOSER
				  : 1 + wiring->devices[host].answered);
	}
	for (int i = 0, most = tally_lead(votes).sum; i < ends.count; i++) {
		int end = ends.at[i] ^ 1;

		if (votes->sum[label_of[end]] == most &&
		    (best == NONE || (label_of[end] != label_of[best] &&
				      rate_at(wiring, end) > rate_at(wiring, best))))
			best = end;
	}
	return best;
}

/* Its rate is the median of those known, so that a slow cable changes nothing. */
static struct purpose find_purpose(const struct networks *networks, int s, struct tally *votes,
				   struct ints *rates)
{
	const int *label_of = networks->evidence->label_of;
	struct ints ends = lists_get(&networks->uplinks, s);
	struct purpose purpose = {find_usual_port(networks, ends, votes), NO_RATE};
	bool is_unnamed = label_at(networks->evidence, purpose.end).type == PORT_ADDRESS;

	rates->count = 0;
	for (int i = 0; i < ends.count; i++) {
		int rate = rate_at(networks->wiring, ends.at[i]);

		if (rate != NO_RATE &&
		    (is_unnamed || label_of[ends.at[i] ^ 1] == label_of[purpose.end]))
			ints_add(networks->arena, rates, rate);
	}
	ints_sort(rates->at, rates->count, NULL, NULL);
	if (rates->count > 0)
		purpose.rate = rates->at[rates->count / 2];
	return purpose;
}

static bool takes_part(const struct networks *networks, int s)
{
	return lists_get(&networks->uplinks, s).count > 0 && !networks->is_named[s];
}

static void add_to_network(struct networks *networks, struct guid_map *known, int s,
			   struct purpose purpose, int best_rate)
{
	struct label_facts label = label_at(networks->evidence, purpose.end);
	uint64_t key = (uint64_t)networks->evidence->label_of[purpose.end] << 32 | purpose.rate;
	int id = label.type == PORT_ADDRESS ? networks->count
					    : guid_map_add(known, key, networks->count);

	if (id == networks->count) {
		networks->at = arena_grow(networks->arena, networks->at, ++networks->count,
					  sizeof *networks->at);
		networks->at[id] =
			(struct host_network){wiring_plug(networks->wiring, purpose.end).label,
					      label, purpose.rate, best_rate};
	}
	networks->network_of[s] = id;
	ints_add(networks->arena, &networks->at[id].switches, s);
}

/* A switch whose rate nobody told has that of the others, if ports of that name have only one. */
static void group_switches(struct networks *networks)
{
	struct arena *arena = networks->arena;
	const int *label_of = networks->evidence->label_of;
	int count = networks->wiring->device_count, labels = networks->evidence->label_count;
	struct purpose *purposes = arena_alloc(arena, count, sizeof *purposes);
	int *best = ints_filled(arena, labels, NO_RATE),
	    *worst = ints_filled(arena, labels, INT_MAX);
	struct tally votes = tally_create(arena, labels);
	struct guid_map known = {.arena = arena};
	struct ints rates = {0};

	for (int s = 0; s < count; s++) {
		if (!takes_part(networks, s))
			continue;
		purposes[s] = find_purpose(networks, s, &votes, &rates);

		int label = label_of[purposes[s].end];

		best[label] = max_int(best[label], purposes[s].rate);
		if (purposes[s].rate != NO_RATE)
			worst[label] = min_int(worst[label], purposes[s].rate);
	}
	networks->network_of = ints_filled(arena, count, NONE);
	for (int s = 0; s < count; s++) {
		if (!takes_part(networks, s))
			continue;

		int label = label_of[purposes[s].end];

		if (best[label] == worst[label])
			purposes[s].rate = best[label];
		add_to_network(networks, &known, s, purposes[s], best[label]);
	}
}

static uint64_t rivalry_key(int a, int b)
{
	return (uint64_t)min_int(a, b) << 32 | (unsigned)max_int(a, b);
}

struct rivalry *networks_rivalry(const struct networks *networks, int a, int b)
{
	int id = guid_map_find(&networks->rivalry_of, rivalry_key(a, b));

	return id == NONE ? NULL : &networks->rivalries[id];
}

static void add_rivalry(struct networks *networks, int a, int b)
{
	int id = networks->rivalry_count++;

	guid_map_add(&networks->rivalry_of, rivalry_key(a, b), id);
	networks->rivalries = arena_grow(networks->arena, networks->rivalries,
					 networks->rivalry_count, sizeof *networks->rivalries);
	networks->rivalries[id] = (struct rivalry){{a, b}};
	ints_add(networks->arena, &networks->at[a].rivalries, id);
	ints_add(networks->arena, &networks->at[b].rivalries, id);
}

static void find_hosts_and_rivals(struct networks *networks, int id, struct tally *rivals)
{
	struct host_network *network = &networks->at[id];

	tally_clear(rivals);
	networks->last_mark++;
	for (int i = 0; i < network->switches.count; i++) {
		struct ints hosts = lists_get(&networks->hosts_of, network->switches.at[i]);

		for (int k = 0; k < hosts.count; k++) {
			struct ints others = lists_get(&networks->switches_of, hosts.at[k]);

			if (networks->mark[hosts.at[k]] == networks->last_mark)
				continue;
			networks->mark[hosts.at[k]] = networks->last_mark;
			ints_add(networks->arena, &network->hosts, hosts.at[k]);
			network->has_choice |= others.count > 1;
			network->has_answer |= networks->wiring->devices[hosts.at[k]].answered;
			for (int o = 0; o < others.count && others.count <= COMPARED_SWITCHES; o++)
				tally_add(rivals, networks->network_of[others.at[o]], 1);
		}
	}
	for (int i = 0; i < rivals->ids.count; i++)
		if (rivals->ids.at[i] > id)
			add_rivalry(networks, id, rivals->ids.at[i]);
}

static void find_managing(struct networks *networks)
{
	int count = networks->wiring->device_count;
	bool *has_managing =
		arena_alloc(networks->arena, count, sizeof *has_managing); /* by part */

	for (int s = 0; s < count; s++) {
		int id = networks->network_of[s];

		if (networks->managed[s] > 0 && (id == NONE || !networks->at[id].has_choice))
			has_managing[networks->part_of[s]] = true;
	}
	for (int s = 0; s < count; s++) {
		int id = networks->network_of[s];

		if (id == NONE)
			continue;
		networks->at[id].manages |= networks->managed[s] > 0;
		networks->at[id].is_next_to_managing |= has_managing[networks->part_of[s]];
	}
}

void networks_find(struct networks *networks)
{
	group_switches(networks);

	struct tally rivals = tally_create(networks->arena, networks->count);

	for (int id = 0; id < networks->count; id++)
		find_hosts_and_rivals(networks, id, &rivals);
	find_managing(networks);
}
