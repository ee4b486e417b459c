/* find_rails(): which switches serve the same hosts. */
#include "base/tally.h"
#include "fold/private.h"

/* A switch that lacks more of a wider one's hosts than one in this many is not just damaged. */
enum { HOSTS_PER_DEAD_PORT = 8 };

/* Things that serve hosts: switches, or whole subnets. */
struct servers {
	struct lists hosts;   /* by server */
	struct lists of_host; /* by host, each once */
	int *sets;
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

/*
 * Subnets are planes of one fabric where most hosts of the smaller are on both. Where a silent
 * switch may hide hosts, any are enough.
 */
static int *find_planes(struct arena *arena, const struct folding *folding)
{
	const struct cabling *cabling = folding->cabling;
	bool *has_silent = arena_alloc(arena, cabling->subnet_count, sizeof *has_silent);
	struct servers subnets =
		list_servers(arena, cabling, cabling->subnet_of, cabling->subnet_count);
	struct tally shared = tally_create(arena, cabling->subnet_count);

	for (int s = 0; s < cabling->switch_count; s++)
		has_silent[cabling->subnet_of[s]] |= folding->is_silent[s];
	for (int a = 0; a < cabling->subnet_count; a++) {
		count_shared(&subnets, a, &shared);
		for (int i = 0; i < shared.ids.count; i++) {
			int b = shared.ids.at[i];

			if (has_silent[a] || has_silent[b] ||
			    is_most(shared.sum[b], min_int(lists_get(&subnets.hosts, a).count,
							   lists_get(&subnets.hosts, b).count)))
				sets_join(subnets.sets, a, b);
		}
	}
	return subnets.sets;
}

static int host_count(const struct cabling *cabling, int s)
{
	return lists_get(&cabling->hosts, s).count;
}

/*
 * `inside` has, by switch, the narrower switches that have most of their hosts on it. Where they
 * cover most of it, they are leaves that share one wider switch. Otherwise they are minor.
 */
static bool *find_minor_rails(struct arena *arena, const struct cabling *cabling,
			      struct lists inside)
{
	bool *minor = arena_alloc(arena, cabling->switch_count, sizeof *minor);

	for (int wide = 0; wide < cabling->switch_count; wide++) {
		struct ints narrow = lists_get(&inside, wide);
		int covered = 0;

		for (int i = 0; i < narrow.count; i++)
			covered += host_count(cabling, narrow.at[i]);
		for (int i = 0; i < narrow.count; i++)
			minor[narrow.at[i]] |= !is_most(covered, host_count(cabling, wide));
	}
	return minor;
}

/* By switch: how many of its hosts a silent switch could be seen to have too. NULL if none is. */
static int *count_answering(struct arena *arena, const struct folding *folding)
{
	const struct cabling *cabling = folding->cabling;

	if (!memchr(folding->is_silent, true, cabling->switch_count))
		return NULL;

	int *counts = ints_filled(arena, cabling->switch_count, 0);

	for (int s = 0; s < cabling->switch_count; s++) {
		struct ints hosts = lists_get(&cabling->hosts, s);

		for (int i = 0; i < hosts.count; i++)
			counts[s] += tags_get(cabling->graph->hosts.at[hosts.at[i]].tags,
					      "answered") != NULL;
		counts[s] = counts[s] > 0 ? counts[s] : hosts.count;
	}
	return counts;
}

/*
 * Switches are rails of one leaf where most hosts of each are on both. A few servers that reach
 * into two clusters do not make one of them, so the switches must be in planes of one fabric.
 */
struct rails find_rails(struct arena *arena, const struct folding *folding)
{
	const struct cabling *cabling = folding->cabling;
	const int *answering = count_answering(arena, folding);
	int count = cabling->switch_count, *planes = find_planes(arena, folding);
	struct servers switches = list_servers(arena, cabling, ints_sequence(arena, count), count);
	struct tally shared = tally_create(arena, count);
	struct entries inside = {0};

	for (int a = 0; a < count; a++) {
		count_shared(&switches, a, &shared);
		for (int i = 0; i < shared.ids.count; i++) {
			int b = shared.ids.at[i];
			int of_a = folding->is_silent[b] ? answering[a] : host_count(cabling, a);
			int of_b = folding->is_silent[a] ? answering[b] : host_count(cabling, b);
			int wide = of_a > of_b ? a : b, narrow = a + b - wide;
			int most = max_int(of_a, of_b), least = min_int(of_a, of_b);

			if (is_most(shared.sum[b], least) &&
			    HOSTS_PER_DEAD_PORT * (most - least) > most)
				entries_add(arena, &inside, wide, narrow);
			if (is_most(shared.sum[b], most) &&
			    sets_find(planes, cabling->subnet_of[a]) ==
				    sets_find(planes, cabling->subnet_of[b]))
				sets_join(switches.sets, a, b);
		}
	}
	for (int s = 0; s < count; s++)
		switches.sets[s] = sets_find(switches.sets, s);
	return (struct rails){
		planes, switches.sets,
		find_minor_rails(arena, cabling, entries_group(arena, count, &inside))};
}
