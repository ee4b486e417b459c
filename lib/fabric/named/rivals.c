/* networks_judge_rivals(): of the networks that one host is on, which carries its jobs. */
#include "fabric/named/networks.h"

/* 25 against 100 Gb/s. Fabrics that share the work are at most one generation apart. */
enum { TIMES_SLOWER = 4 };

/* lldpd names every rate up to this one, so a port whose rate it cannot name is likely faster. */
enum { ALWAYS_NAMED_RATE = 50 * GIGABIT };

/* Two ports may be a bond for anything. Only jobs are given this many, unless they are onboard. */
enum { MANY_RAILS = 4 };

/* A second network of fewer hosts than one in this many is some servers' own, and no rival. */
enum { HOSTS_PER_SERVER = 8 };

/* What the signs look at: whether `it` is for management, where jobs use `other`. */
struct contest {
	const struct host_network *it, *other;
	bool is_coarser;
};

/* An unknown rate is not a slow one. */
static bool is_alone_gigabit(const void *subject)
{
	const struct contest *c = subject;

	return is_gigabit(c->it) && !is_gigabit(c->other);
}

static bool is_named_for_management(const void *subject)
{
	return ((const struct contest *)subject)->it->label.type == PORT_MANAGEMENT;
}

static bool is_slower(const void *subject)
{
	const struct contest *c = subject;

	return is_known_rate(c->it->rate) && is_known_rate(c->other->rate) &&
	       c->it->rate < c->other->rate;
}

static bool is_much_slower(const void *subject)
{
	const struct contest *c = subject;

	return is_slower(c) && c->it->rate <= c->other->rate / TIMES_SLOWER;
}

static bool has_named_rate(const void *subject)
{
	const struct contest *c = subject;

	return is_known_rate(c->it->rate) && c->it->rate <= ALWAYS_NAMED_RATE &&
	       c->other->rate == UNNAMED_RATE;
}

static bool manages_more(const void *subject)
{
	const struct contest *c = subject;

	return c->it->manages && !c->other->manages;
}

static bool is_next_to_managing(const void *subject)
{
	const struct contest *c = subject;

	return c->it->is_next_to_managing && !c->other->is_next_to_managing;
}

static bool is_not_rdma(const void *subject)
{
	const struct contest *c = subject;

	return c->other->label.type == PORT_RDMA && c->it->label.type != PORT_RDMA &&
	       is_host_port_type(c->it->label.type);
}

static bool has_few_rails(const void *subject)
{
	const struct contest *c = subject;

	return c->other->label.type != PORT_ONBOARD && c->other->rails >= MANY_RAILS &&
	       2 * c->it->rails <= c->other->rails;
}

/* Between eth0 and eth1, the numbers say nothing. */
static bool is_onboard(const void *subject)
{
	const struct contest *c = subject;

	return c->it->label.type == PORT_ONBOARD && c->other->label.type != PORT_ONBOARD &&
	       c->it->label.style != c->other->label.style;
}

static bool is_coarser(const void *subject)
{
	return ((const struct contest *)subject)->is_coarser;
}

/*
 * Only the last depends on which hosts answered. Where it goes, the two networks group the
 * remaining hosts alike, and then any lead is enough.
 */
static const struct sign signs_beside_a_rival[] = {
	{is_alone_gigabit, VERY_STRONG, "the hosts' other ports are much faster"},
	{is_named_for_management, VERY_STRONG, "the hosts' ports on it have names such as mgmt0"},
	{manages_more, STRONG, MANAGES_WORDS},
	{is_not_rdma, STRONG, "the hosts' other ports have the names of RDMA adapters"},
	{has_few_rails, STRONG, "the hosts have several rails on other switches"},
	{is_much_slower, CLEAR, "the hosts' other ports are much faster"},
	{is_slower, HINT, "the hosts' other ports are faster"},
	{has_named_rate, HINT, "the hosts' other ports seem faster"},
	{is_next_to_managing, HINT, "it is cabled to a switch that has BMCs or management ports"},
	{is_onboard, HINT, "the hosts use their onboard ports for it"},
	{is_coarser, SLIGHT, "each of its switches has the hosts of several leaves"},
	{0},
};

/* As on InfiniBand, the fold passes over a storage rail, and graph-lint can then check its cables.
 */
static bool is_storage_rail(const struct contest *contest)
{
	return contest->it->label.type == PORT_RDMA && contest->other->label.type == PORT_RDMA &&
	       !is_much_slower(contest);
}

/* If hosts and switches are silent, the hosts that are seen on both may not speak for the rest.
 */
static bool is_partly_unseen(const struct networks *networks, const struct host_network *a,
			     const struct host_network *b)
{
	return networks->has_gaps && !a->has_answer && !b->has_answer &&
	       a->hosts.count != b->hosts.count;
}

static void judge_rivalry(struct networks *networks, struct rivalry *rivalry)
{
	const struct host_network *a = &networks->at[rivalry->sides[0]];
	const struct host_network *b = &networks->at[rivalry->sides[1]];
	struct groupings groupings = networks_compare(networks, rivalry);
	struct contest contests[] = {{a, b, groupings.is_coarser[0]},
				     {b, a, groupings.is_coarser[1]}};
	struct weighing against[] = {weigh(signs_beside_a_rival, &contests[0]),
				     weigh(signs_beside_a_rival, &contests[1])};
	int side = against[1].sum > against[0].sum, lead = against[side].sum - against[!side].sum;
	bool same_tree = groupings.same_leaves && groupings.same_pods;

	rivalry->loser = rivalry->sides[side];
	rivalry->weighing = (struct weighing){lead, against[side].why};
	if (is_storage_rail(&contests[side]) && (same_tree || a->rails != b->rails))
		rivalry->state = RIVALRY_SETTLED;
	else if (lead >= CLEAR || (lead > 0 && same_tree))
		rivalry->state = RIVALRY_WON;
	else
		rivalry->state = same_tree && !is_partly_unseen(networks, a, b) ? RIVALRY_SETTLED
										: RIVALRY_OPEN;
}

/* How many hosts a network has, and how many of them have a rival of some kind. */
struct cover {
	int all, covered;
};

static bool has_rival(const struct networks *networks, int host, int id, bool that_won)
{
	struct ints switches = lists_get(&networks->switches_of, host);

	for (int i = 0; i < switches.count; i++) {
		int other = networks->network_of[switches.at[i]];
		const struct rivalry *rivalry =
			other == NONE ? NULL : networks_rivalry(networks, id, other);

		if (rivalry && (that_won ? rivalry->state == RIVALRY_WON && rivalry->loser == id
					 : rivalry->state == RIVALRY_OPEN))
			return true;
	}
	return false;
}

static struct cover measure_cover(struct networks *networks, int id, bool by_winners)
{
	struct ints switches = networks->at[id].switches;
	struct headcount all = {0};
	int covered = 0;

	networks->last_mark++;
	for (int i = 0; i < switches.count; i++) {
		struct ints ends = lists_get(&networks->uplinks, switches.at[i]);

		for (int k = 0; k < ends.count; k++) {
			int host = wiring_device_at(networks->wiring, ends.at[k] ^ 1);

			if (networks->mark[host] == networks->last_mark)
				continue;
			networks->mark[host] = networks->last_mark;
			headcount_add(&all, networks, ends.at[k] ^ 1);
			covered += has_rival(networks, host, id, by_winners);
		}
	}
	return (struct cover){headcount_total(all), covered};
}

/* Hosts that did not answer may have a better network whose switches did not answer either. */
static bool is_minor(const struct networks *networks, int id, struct cover cover)
{
	return (networks->at[id].has_answer || !networks->has_gaps) &&
	       2 * cover.covered < cover.all &&
	       (cover.covered <= 1 || HOSTS_PER_SERVER * cover.covered < cover.all);
}

/* The rivalry that a network lost most clearly, or NULL. */
static struct rivalry *worst_loss(const struct networks *networks, int id)
{
	struct ints own = networks->at[id].rivalries;
	struct rivalry *worst = NULL;

	for (int i = 0; i < own.count; i++) {
		struct rivalry *rivalry = &networks->rivalries[own.at[i]];

		if (rivalry->state == RIVALRY_WON && rivalry->loser == id &&
		    (!worst || rivalry->weighing.sum > worst->weighing.sum))
			worst = rivalry;
	}
	return worst;
}

/*
 * A network goes if at least half of its hosts have a better one. If fewer have, it may be all that
 * the rest were given, or the better one may be down: then this returns true, for a question.
 */
static bool judge_network(struct networks *networks, int id)
{
	const struct rivalry *loss = worst_loss(networks, id);

	if (!loss)
		return false;

	struct cover cover = measure_cover(networks, id, true);

	if (2 * cover.covered >= cover.all)
		networks->at[id].why = loss->weighing.why;
	return !networks->at[id].why && !is_minor(networks, id, cover);
}

/*
 * The other half of a bond goes too, though its hosts may be seen on nothing better tonight. If it
 * has far more hosts, it is doubtful instead.
 */
static void follow_twins(struct networks *networks, struct ints *doubtful)
{
	int *lost = ints_filled(networks->arena, networks->count, NONE); /* by twins: the largest */

	for (int id = 0; id < networks->count; id++) {
		int *twin = &lost[sets_find(networks->twins, id)];

		if (networks->at[id].why &&
		    (*twin == NONE ||
		     networks->at[id].hosts.count > networks->at[*twin].hosts.count))
			*twin = id;
	}
	for (int id = 0; id < networks->count; id++) {
		int twin = lost[sets_find(networks->twins, id)];

		if (twin == NONE || networks->at[id].why)
			continue;
		if (networks->at[id].hosts.count <= 2 * networks->at[twin].hosts.count)
			networks->at[id].why = networks->at[twin].why;
		else if (worst_loss(networks, id))
			ints_add(networks->arena, doubtful, id);
	}
}

/* The first rivalry that is open between networks that stay, or NULL. */
static const struct rivalry *find_open(struct networks *networks)
{
	bool *matters = arena_alloc(networks->arena, networks->count, sizeof *matters);
	bool *measured = arena_alloc(networks->arena, networks->count, sizeof *measured);

	for (int i = 0; i < networks->rivalry_count; i++) {
		const struct rivalry *rivalry = &networks->rivalries[i];

		for (int k = 0; k < 2 && rivalry->state == RIVALRY_OPEN; k++) {
			int id = rivalry->sides[k];

			if (!measured[id] && !networks->at[id].why)
				matters[id] =
					!is_minor(networks, id, measure_cover(networks, id, false));
			measured[id] = true;
		}
		if (rivalry->state == RIVALRY_OPEN && matters[rivalry->sides[0]] &&
		    matters[rivalry->sides[1]])
			return rivalry;
	}
	return NULL;
}

const struct rivalry *networks_judge_rivals(struct networks *networks)
{
	struct ints doubtful = {0};

	networks_find_twins(networks);
	for (int i = 0; i < networks->rivalry_count; i++) {
		struct rivalry *rivalry = &networks->rivalries[i];

		if (sets_find(networks->twins, rivalry->sides[0]) !=
		    sets_find(networks->twins, rivalry->sides[1]))
			judge_rivalry(networks, rivalry);
	}
	for (int id = 0; id < networks->count; id++)
		if (judge_network(networks, id))
			ints_add(networks->arena, &doubtful, id);
	follow_twins(networks, &doubtful);
	for (int i = 0; i < doubtful.count; i++)
		if (!networks->at[doubtful.at[i]].why)
			return worst_loss(networks, doubtful.at[i]);
	return find_open(networks);
}
