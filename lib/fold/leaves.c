/* The first step of a fold: which switches are one leaf, and which leaf each host is on. */
#include "base/parse.h"
#include "base/tally.h"
#include "fold/folding.h"

/* Things that serve hosts: switches, or whole subnets. */
struct servers {
	struct lists hosts;   /* by server */
	struct lists of_host; /* by host, each once */
	int *sets;
};

struct finder {
	struct folding *folding;
	struct arena scratch;
	int *rails;	    /* disjoint sets of switches */
	bool *minor;	    /* by switch */
	int *home;	    /* by host: such a set, or NONE */
	struct tally votes; /* by set */
};

/* `server_of` maps each switch to its server. */
static struct servers list_servers(struct arena *arena, const struct cabling *cabling,
				   const int *server_of, int count)
{
	const struct lists *plugs = &cabling->plugs;
	int total = plugs->start[plugs->count];
	int *hosts = ints_filled(arena, total, 0), *keys = ints_filled(arena, total, 0);
	struct servers servers = {.sets = ints_sequence(arena, count)};

	for (int host = 0; host < plugs->count; host++) {
		for (int i = plugs->start[host]; i < plugs->start[host + 1]; i++) {
			hosts[i] = host;
			keys[i] = server_of[plugs->values[i]];
		}
	}
	servers.hosts = lists_group(arena, count, keys, hosts, total);
	lists_sort_unique(&servers.hosts);
	servers.of_host = lists_invert(arena, &servers.hosts, plugs->count);
	return servers;
}

/* Counts how many hosts `server` shares with each other one. */
static void count_shared(const struct servers *servers, int server, struct tally *shared)
{
	struct ints hosts = lists_get(&servers->hosts, server);

	tally_clear(shared);
	for (int i = 0; i < hosts.count; i++) {
		struct ints others = lists_get(&servers->of_host, hosts.at[i]);

		for (int k = 0; others.count <= MOST_RAILS && others.at[k] < server; k++)
			tally_add(shared, others.at[k], 1);
	}
}

/* Subnets are planes of one fabric where most hosts of the smaller are on both. */
static int *find_planes(struct arena *arena, const struct cabling *cabling)
{
	struct servers subnets =
		list_servers(arena, cabling, cabling->subnet_of, cabling->subnet_count);
	struct tally shared = tally_create(arena, cabling->subnet_count);

	for (int a = 0; a < cabling->subnet_count; a++) {
		count_shared(&subnets, a, &shared);
		for (int i = 0; i < shared.ids.count; i++) {
			int b = shared.ids.at[i];

			if (2 * shared.sum[b] > min_int(lists_get(&subnets.hosts, a).count,
							lists_get(&subnets.hosts, b).count))
				sets_join(subnets.sets, a, b);
		}
	}
	return subnets.sets;
}

static int host_count(const struct cabling *cabling, int s)
{
	return lists_get(&cabling->hosts, s).count;
}

/* A rail that only a few hosts of a leaf have, unlike leaves that share one wider switch. */
static void find_minor_rails(struct finder *finder, struct ints parts, struct ints wholes)
{
	const struct cabling *cabling = finder->folding->cabling;
	int *covered = ints_filled(&finder->scratch, cabling->switch_count, 0);

	finder->minor = arena_alloc(&finder->scratch, cabling->switch_count, sizeof(bool));
	for (int i = 0; i < parts.count; i++)
		covered[wholes.at[i]] += host_count(cabling, parts.at[i]);
	for (int i = 0; i < parts.count; i++)
		finder->minor[parts.at[i]] |=
			2 * covered[wholes.at[i]] <= host_count(cabling, wholes.at[i]);
}

/*
 * Switches are rails of one leaf where most hosts of each are on both. A few servers that bundle
 * into two clusters do not make one of them, so the switches must be in planes of one fabric.
 */
static void find_rails(struct finder *finder)
{
	struct arena *arena = &finder->scratch;
	const struct cabling *cabling = finder->folding->cabling;
	int count = cabling->switch_count, *planes = find_planes(arena, cabling);
	struct servers switches = list_servers(arena, cabling, ints_sequence(arena, count), count);
	struct tally shared = tally_create(arena, count);
	struct ints parts = {0}, wholes = {0}; /* pairs: most hosts of the one are on the other */

	for (int a = 0; a < count; a++) {
		count_shared(&switches, a, &shared);
		for (int i = 0; i < shared.ids.count; i++) {
			int b = shared.ids.at[i];
			int large = host_count(cabling, a) > host_count(cabling, b) ? a : b;
			int small = a + b - large;

			if (2 * shared.sum[b] <= host_count(cabling, small))
				continue;
			if (2 * shared.sum[b] <= host_count(cabling, large)) {
				ints_add(arena, &parts, small);
				ints_add(arena, &wholes, large);
			} else if (sets_find(planes, cabling->subnet_of[a]) ==
				   sets_find(planes, cabling->subnet_of[b])) {
				sets_join(switches.sets, a, b);
			}
		}
	}
	finder->rails = switches.sets;
	find_minor_rails(finder, parts, wholes);
}

static struct lead count_votes(struct finder *finder, int host)
{
	struct ints plugs = lists_get(&finder->folding->cabling->plugs, host);

	tally_clear(&finder->votes);
	for (int i = 0; i < plugs.count; i++)
		tally_add(&finder->votes, sets_find(finder->rails, plugs.at[i]), 1);
	return tally_lead(&finder->votes);
}

/* The set of switches at the far end of an adapter's link, or NONE. */
static int set_at(struct finder *finder, int adapter, int link)
{
	const struct cabling *cabling = finder->folding->cabling;
	int far = cabling->switch_of[link_far(&cabling->graph->links.at[link], adapter).node];

	return far == NONE ? NONE : sets_find(finder->rails, far);
}

/* A device such as mlx5_9 that leaves its host's leaf on most hosts is a storage rail. */
static void find_storage_rails(struct finder *finder)
{
	const struct cabling *cabling = finder->folding->cabling;
	const struct entities *nodes = &cabling->graph->nodes;
	struct names devices = {.arena = &finder->scratch};
	int *device_of = ints_filled(&finder->scratch, nodes->count, NONE);
	int *balance = ints_filled(&finder->scratch, nodes->count, 0); /* by device */

	for (int node = 0; node < nodes->count; node++) {
		int host = nodes->at[node].host;

		if (host == NONE || lists_get(&cabling->plugs, host).count < 2)
			continue;

		const char *device = tags_get(nodes->at[node].tags, "dev");
		struct ints links = lists_get(&cabling->links, node);

		if (!device)
			continue;
		device_of[node] = names_add(&devices, device);
		for (int i = 0; finder->home[host] != NONE && i < links.count; i++)
			balance[device_of[node]] +=
				set_at(finder, node, links.at[i]) == finder->home[host] ? 1 : -1;
	}
	for (int node = 0; node < nodes->count; node++)
		finder->folding->on_storage_rail[node] =
			device_of[node] != NONE && balance[device_of[node]] < 0;
}

/* One of a host's cables, as a reason to put the host where it leads. */
struct choice {
	int set, port;
	int doubt; /* 2 for a storage rail, 1 for a minor one */
	const char *device;
	struct ints others; /* the hosts of the switch */
};

/* A full compute rail, then the first device and port, so that all such hosts choose alike. */
static bool is_better(const struct choice *a, const struct choice *b)
{
	int order =
		a->doubt != b->doubt ? a->doubt - b->doubt : natural_compare(a->device, b->device);

	if (order == 0)
		order = a->port != b->port ? a->port - b->port : a->others.count - b->others.count;
	for (int i = 0; order == 0 && i < min_int(a->others.count, MOST_RAILS); i++)
		order = a->others.at[i] - b->others.at[i];
	return order < 0;
}

static int break_tie(struct finder *finder, int host)
{
	const struct cabling *cabling = finder->folding->cabling;
	struct ints adapters = lists_get(&cabling->adapters, host);
	int most = count_votes(finder, host).sum;
	struct choice best = {.set = NONE};

	for (int i = 0; i < adapters.count; i++) {
		int node = adapters.at[i];
		struct ints links = lists_get(&cabling->links, node);

		for (int k = 0; k < links.count; k++) {
			const struct link *link = &cabling->graph->links.at[links.at[k]];
			int set = set_at(finder, node, links.at[k]);

			if (set == NONE || finder->votes.sum[set] < most)
				continue;

			int s = cabling->switch_of[link_far(link, node).node];
			struct choice choice = {
				set, link_near(link, node).port,
				2 * finder->folding->on_storage_rail[node] + finder->minor[s],
				tags_get_or(cabling->graph->nodes.at[node].tags, "dev", ""),
				lists_get(&cabling->hosts, s)};

			if (best.set == NONE || is_better(&choice, &best))
				best = choice;
		}
	}
	return best.set;
}

static void make_leaves(struct finder *finder)
{
	struct folding *folding = finder->folding;
	const struct cabling *cabling = folding->cabling;
	int *leaf_of_set = ints_filled(&finder->scratch, cabling->switch_count, NONE);

	for (int host = 0; host < cabling->graph->hosts.count; host++) {
		int set = finder->home[host];

		if (set == NONE)
			continue;
		if (leaf_of_set[set] == NONE) {
			leaf_of_set[set] = folding_add_group(folding, ORIGIN_LEAF);
			folding->groups[leaf_of_set[set]].first_host = host;
			folding->groups[leaf_of_set[set]].first_switch = set;
		}
		folding->leaf_of[host] = leaf_of_set[set];
		folding->groups[leaf_of_set[set]].hosts++;
	}
	folding->leaf_count = folding->count;
	for (int s = 0; s < cabling->switch_count; s++)
		folding->owner[s] = leaf_of_set[sets_find(finder->rails, s)];
}

void folding_find_leaves(struct folding *folding)
{
	const struct cabling *cabling = folding->cabling;
	int hosts = cabling->graph->hosts.count;
	struct finder finder = {.folding = folding};

	folding->leaf_of = ints_filled(folding->arena, hosts, NONE);
	folding->owner = ints_filled(folding->arena, cabling->switch_count, NONE);
	folding->on_storage_rail =
		arena_alloc(folding->arena, cabling->graph->nodes.count, sizeof(bool));
	find_rails(&finder);
	finder.votes = tally_create(&finder.scratch, cabling->switch_count);
	finder.home = ints_filled(&finder.scratch, hosts, NONE);
	for (int host = 0; host < hosts; host++) {
		struct lead lead = count_votes(&finder, host);

		finder.home[host] = lead.sum > lead.second_sum ? lead.id : NONE;
	}
	find_storage_rails(&finder);
	for (int host = 0; host < hosts; host++)
		if (finder.home[host] == NONE)
			finder.home[host] = break_tie(&finder, host);
	make_leaves(&finder);
	arena_free(&finder.scratch);
}
