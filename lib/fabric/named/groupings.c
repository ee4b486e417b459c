/* networks_compare() and networks_find_twins(): whether two networks would give one tree. */
#include "fabric/named/networks.h"

/* Groupings are the same while at most one host in this many is out of place. */
enum { HOSTS_PER_STRAY = 16 };

/* Between rails, more may be miscabled than that, and a small site may have one pair exchanged. */
enum { HOSTS_PER_EXCHANGE = 4, ONE_EXCHANGE = 2 };

/*
 * The switch that a host has in the network `own`. A host of another make may call that port
 * otherwise, so failing that it is one in a network that no host has beside `own`. Else NONE.
 */
static int switch_in(const struct networks *networks, int host, int own, int rival)
{
	struct ints switches = lists_get(&networks->switches_of, host);

	for (int i = 0; i < switches.count; i++)
		if (networks->network_of[switches.at[i]] == own)
			return switches.at[i];
	for (int i = 0; i < switches.count; i++) {
		int other = networks->network_of[switches.at[i]];

		if (other != NONE && other != rival && !networks_rivalry(networks, own, other))
			return switches.at[i];
	}
	return NONE;
}

/* Adds the two switches of each host on the switch `s`, unless it was here before. */
static void add_hosts_of(struct networks *networks, struct arena *arena, const int sides[2], int s,
			 struct ints switches[2])
{
	struct ints hosts = lists_get(&networks->hosts_of, s);

	if (networks->mark[s] == networks->last_mark)
		return;
	networks->mark[s] = networks->last_mark;
	for (int i = 0; i < hosts.count; i++) {
		if (networks->mark[hosts.at[i]] == networks->last_mark)
			continue;
		networks->mark[hosts.at[i]] = networks->last_mark;

		int a = switch_in(networks, hosts.at[i], sides[0], sides[1]);
		int b = switch_in(networks, hosts.at[i], sides[1], sides[0]);

		if (a != NONE && b != NONE && a != b) {
			ints_add(arena, &switches[0], a);
			ints_add(arena, &switches[1], b);
		}
	}
}

/* For each host on a switch where the two networks meet: its switch in either. */
static void list_switches(struct networks *networks, struct arena *arena, const int sides[2],
			  struct ints switches[2])
{
	int smaller = networks->at[sides[0]].hosts.count > networks->at[sides[1]].hosts.count;
	struct ints hosts = networks->at[sides[smaller]].hosts;

	networks->last_mark++;
	for (int i = 0; i < hosts.count; i++) {
		struct ints own = lists_get(&networks->switches_of, hosts.at[i]);

		for (int k = 0; k < own.count; k++)
			if (networks->network_of[own.at[k]] == sides[0] ||
			    networks->network_of[own.at[k]] == sides[1])
				add_hosts_of(networks, arena, sides, own.at[k], switches);
	}
}

struct scatter {
	int groups;
	int strays; /* hosts that the second grouping parts from most of their group in the first */
};

static struct scatter measure_scatter(struct arena *arena, struct ints first, struct ints second)
{
	uint64_t *keys = arena_alloc(arena, first.count, sizeof *keys);
	int *order = ints_sequence(arena, first.count), run = 0, longest = 0;
	struct scatter scatter = {0, first.count};

	for (int i = 0; i < first.count; i++)
		keys[i] = (uint64_t)first.at[i] << 32 | (unsigned)second.at[i];
	ints_sort_by_keys(order, first.count, keys);
	for (int i = 0; i < first.count; i++) {
		run = i > 0 && keys[order[i]] == keys[order[i - 1]] ? run + 1 : 1;
		longest = max_int(longest, run);
		if (i + 1 < first.count && first.at[order[i + 1]] == first.at[order[i]])
			continue;
		scatter.groups++;
		scatter.strays -= longest;
		longest = 0;
	}
	return scatter;
}

static void compare_pods(const struct networks *networks, struct arena *arena,
			 const struct ints switches[2], struct groupings *groupings)
{
	struct ints pods[2] = {0};
	int shared = 0;

	for (int i = 0; i < switches[0].count; i++) {
		int a = switches[0].at[i], b = switches[1].at[i];

		if (networks->trunks[a] == 0 || networks->trunks[b] == 0)
			continue;
		ints_add(arena, &pods[0], networks->pod_of[a]);
		ints_add(arena, &pods[1], networks->pod_of[b]);
		shared += networks->pod_of[a] == networks->pod_of[b];
	}
	groupings->share_spines = 2 * shared > pods[0].count;
	groupings->same_pods = max_int(measure_scatter(arena, pods[0], pods[1]).strays,
				       measure_scatter(arena, pods[1], pods[0]).strays) <=
			       pods[0].count / HOSTS_PER_STRAY;
}

struct groupings networks_compare(struct networks *networks, const struct rivalry *rivalry)
{
	struct arena scratch = {0};
	struct ints switches[2] = {0};

	list_switches(networks, &scratch, rivalry->sides, switches);

	struct scatter a = measure_scatter(&scratch, switches[0], switches[1]);
	struct scatter b = measure_scatter(&scratch, switches[1], switches[0]);
	int hosts = switches[0].count, few = hosts / HOSTS_PER_STRAY;
	int strays = max_int(a.strays, b.strays);
	struct groupings groupings = {
		.same_leaves = strays <= few,
		.nearly_same = a.groups == b.groups &&
			       strays <= max_int(ONE_EXCHANGE, hosts / HOSTS_PER_EXCHANGE),
		.is_coarser = {a.strays > few && b.strays == 0, b.strays > few && a.strays == 0},
	};

	compare_pods(networks, &scratch, switches, &groupings);
	arena_free(&scratch);
	return groupings;
}

static bool have_like_ports(const struct host_network *a, const struct host_network *b)
{
	return a->label.type == b->label.type && a->label.style == b->label.style &&
	       is_gigabit(a) == is_gigabit(b);
}

/*
 * A leaf whose cables all run slow is a fault to report, so it is the ports' best rate that counts.
 * So is a whole rail on the same spines, but only a plan is sure to show those.
 */
static bool are_twins(struct networks *networks, const struct rivalry *rivalry)
{
	int a = networks->at[rivalry->sides[0]].best_rate,
	    b = networks->at[rivalry->sides[1]].best_rate;
	struct groupings groupings = networks_compare(networks, rivalry);

	if (a != b && a != NO_RATE && b != NO_RATE)
		return groupings.same_leaves && groupings.share_spines &&
		       !networks->wiring->is_heard;
	return groupings.same_leaves || groupings.nearly_same || groupings.share_spines;
}

static void count_rails(struct networks *networks)
{
	const struct wiring *wiring = networks->wiring;
	int *cables = ints_filled(networks->arena, networks->count, 0); /* by twins, of one host */
	int *most = ints_filled(networks->arena, networks->count, 0);
	struct lists ends = wiring_ends(networks->arena, wiring);

	for (int host = 0; host < wiring->device_count; host++) {
		struct ints own = lists_get(&ends, host);

		for (int step = 1; step >= -1 && wiring->devices[host].kind == KIND_HOST;
		     step -= 2) {
			for (int i = 0; i < own.count; i++) {
				int id = networks->network_of[wiring_device_at(wiring,
									       own.at[i] ^ 1)];

				if (id == NONE || is_managed_at(networks->evidence, own.at[i]))
					continue;
				id = sets_find(networks->twins, id);
				cables[id] += step;
				most[id] = max_int(most[id], cables[id]);
			}
		}
	}
	for (int id = 0; id < networks->count; id++)
		networks->at[id].rails = most[sets_find(networks->twins, id)];
}

/* A rate may be known only from a switch that answered. Both halves of a bond must fare alike. */
static void share_rates(struct networks *networks)
{
	int *best = ints_filled(networks->arena, networks->count, NO_RATE); /* by twins */

	for (int id = 0; id < networks->count; id++) {
		int *rate = &best[sets_find(networks->twins, id)];

		*rate = max_int(*rate, networks->at[id].rate);
	}
	for (int id = 0; id < networks->count; id++)
		if (networks->at[id].rate == NO_RATE)
			networks->at[id].rate = best[sets_find(networks->twins, id)];
}

void networks_find_twins(struct networks *networks)
{
	networks->twins = ints_sequence(networks->arena, networks->count);
	for (int i = 0; i < networks->rivalry_count; i++) {
		int a = networks->rivalries[i].sides[0], b = networks->rivalries[i].sides[1];

		if (sets_find(networks->twins, a) != sets_find(networks->twins, b) &&
		    have_like_ports(&networks->at[a], &networks->at[b]) &&
		    are_twins(networks, &networks->rivalries[i]))
			sets_join(networks->twins, a, b);
	}
	count_rails(networks);
	share_rates(networks);
}
