/* leave_out_management(): which networks carry the jobs. */
#include <fnmatch.h>

#include "base/hostlist.h"
#include "base/parse.h"
#include "fabric/named/networks.h"

/* 25 against 100 Gb/s. Fabrics that share the work are at most one generation apart. */
enum { TIMES_SLOWER = 4 };

/* lldpd names every rate up to this one, so a port whose rate it cannot name is likely faster. */
enum { ALWAYS_NAMED_RATE = 50 * GIGABIT };

/* Two ports may be a bond for anything. Only jobs are given this many. */
enum { MANY_RAILS = 4 };

/* A second network of fewer hosts than one in this many is some servers' own, and no rival. */
enum { HOSTS_PER_SERVER = 8 };

/* What the signs look at: whether `it` is for management, where jobs use `other`. */
struct contest {
	const struct host_network *it, *other;
	bool is_coarser;
};

static bool is_known(int rate)
{
	return rate != NO_RATE && rate != UNNAMED_RATE;
}

static bool is_next_to_named(const void *subject)
{
	const struct contest *c = subject;

	return c->it->is_next_to_named && !c->other->is_next_to_named;
}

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

	return is_known(c->it->rate) && is_known(c->other->rate) && c->it->rate < c->other->rate;
}

static bool is_much_slower(const void *subject)
{
	const struct contest *c = subject;

	return is_slower(c) && c->it->rate <= c->other->rate / TIMES_SLOWER;
}

static bool has_named_rate(const void *subject)
{
	const struct contest *c = subject;

	return is_known(c->it->rate) && c->it->rate <= ALWAYS_NAMED_RATE &&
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

	return c->other->rails >= MANY_RAILS && 2 * c->it->rails <= c->other->rails;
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
	{is_next_to_named, CERTAIN, "it is cabled to what --management names"},
	{is_alone_gigabit, VERY_STRONG, "it is much slower than its hosts' other cables"},
	{is_named_for_management, VERY_STRONG, "its hosts' ports are named for management"},
	{manages_more, STRONG, "BMCs or switches' management ports are cabled to it"},
	{is_not_rdma, STRONG, "its hosts' other ports are named for RDMA"},
	{has_few_rails, STRONG, "its hosts have several rails beside it"},
	{is_much_slower, CLEAR, "it is much slower than its hosts' other cables"},
	{is_slower, HINT, "it is slower than its hosts' other cables"},
	{has_named_rate, HINT, "its hosts' other ports are too fast for LLDP to name their rate"},
	{is_next_to_managing, HINT,
	 "it is cabled to the switch that BMCs or management ports are on"},
	{is_onboard, HINT, "it is on its hosts' onboard ports"},
	{is_coarser, SLIGHT, "each of its switches has the hosts of several leaves"},
	{0},
};

/* As on InfiniBand, the fold passes over a storage rail, and graph-lint can then check its cables.
 */
static bool is_storage_rail(const struct contest *contest)
{
	return contest->it->label.type == PORT_RDMA && contest->other->label.type == PORT_RDMA &&
	       !is_much_slower(contest) && !is_next_to_named(contest);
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
		rivalry->state = same_tree ? RIVALRY_SETTLED : RIVALRY_OPEN;
}

/* How many hosts a network has, and how many of them have a rival of some kind. */
struct cover {
	int all, covered;
};

/* What is known only by one port such as eth0 is likely a BMC, or a silent switch. */
static bool is_real_host(const struct networks *networks, int end)
{
	int host = wiring_device_at(networks->wiring, end);
	struct label_facts label = label_at(networks->evidence, end);

	return lists_get(&networks->switches_of, host).count > 1 ||
	       networks->wiring->devices[host].answered ||
	       (!label.is_management && label.type != PORT_ADDRESS);
}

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
	struct cover cover = {0};

	networks->last_mark++;
	for (int i = 0; i < switches.count; i++) {
		struct ints ends = lists_get(&networks->uplinks, switches.at[i]);

		for (int k = 0; k < ends.count; k++) {
			int host = wiring_device_at(networks->wiring, ends.at[k] ^ 1);

			if (networks->mark[host] == networks->last_mark ||
			    !is_real_host(networks, ends.at[k] ^ 1))
				continue;
			networks->mark[host] = networks->last_mark;
			cover.all++;
			cover.covered += has_rival(networks, host, id, by_winners);
		}
	}
	return cover;
}

static bool is_minor(struct cover cover)
{
	return 2 * cover.covered < cover.all &&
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
 * the rest were given, or the better one may be down: then the loss is returned, to be asked about.
 */
static const struct rivalry *judge_network(struct networks *networks, int id)
{
	const struct rivalry *loss = worst_loss(networks, id);

	if (!loss)
		return NULL;

	struct cover cover = measure_cover(networks, id, true);

	if (2 * cover.covered >= cover.all)
		networks->at[id].why = loss->weighing.why;
	return networks->at[id].why || is_minor(cover) ? NULL : loss;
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
				matters[id] = !is_minor(measure_cover(networks, id, false));
			measured[id] = true;
		}
		if (rivalry->state == RIVALRY_OPEN && matters[rivalry->sides[0]] &&
		    matters[rivalry->sides[1]])
			return rivalry;
	}
	return NULL;
}

/* Leaves out the networks that lose. Returns a rivalry that the user must settle, or NULL. */
static const struct rivalry *judge_rivals(struct networks *networks)
{
	const struct rivalry *doubt = NULL;

	networks_find_twins(networks);
	for (int i = 0; i < networks->rivalry_count; i++) {
		struct rivalry *rivalry = &networks->rivalries[i];

		if (sets_find(networks->twins, rivalry->sides[0]) !=
		    sets_find(networks->twins, rivalry->sides[1]))
			judge_rivalry(networks, rivalry);
	}
	for (int id = 0; id < networks->count; id++) {
		const struct rivalry *loss = judge_network(networks, id);

		doubt = doubt ? doubt : loss;
	}
	return doubt ? doubt : find_open(networks);
}

/* What the signs look at in a network whose hosts have no other, such as one of BMCs. */
struct loner {
	const struct host_network *it;
	const struct host_network *best; /* the one that jobs most likely use */
	bool has_gaps;			 /* some switch of the site did not answer */
	bool is_beside_management;
	bool is_apart; /* its cables to other switches are known, and none leads to `best` */
};

static bool is_beside_management(const void *subject)
{
	return ((const struct loner *)subject)->is_beside_management;
}

static bool has_first_ports(const struct host_network *network)
{
	return network->label.is_management || network->label.type == PORT_ADDRESS;
}

static bool is_silent(const void *subject)
{
	const struct loner *loner = subject;

	return !loner->it->has_answer && loner->best->has_answer && has_first_ports(loner->it);
}

static bool is_slow_loner(const void *subject)
{
	const struct loner *loner = subject;

	return is_gigabit(loner->it) && !is_gigabit(loner->best);
}

static bool is_managing_loner(const void *subject)
{
	const struct loner *loner = subject;

	return loner->it->manages && !loner->best->manages;
}

static bool is_apart_on_first_ports(const void *subject)
{
	const struct loner *loner = subject;

	return loner->is_apart && has_first_ports(loner->it) && !has_first_ports(loner->best);
}

/* If neither they nor the leaves of their other port answered, hosts seem to have just this one. */
static bool may_have_unseen_rival(const void *subject)
{
	const struct loner *loner = subject;

	return loner->is_apart && loner->has_gaps && !loner->it->has_answer &&
	       strcmp(loner->it->port, loner->best->port) != 0;
}

static const struct sign signs_of_a_loner[] = {
	{is_beside_management, STRONG, "it is cabled to the rest of that network"},
	{is_slow_loner, HINT, "it is much slower than the other hosts' cables"},
	{is_managing_loner, HINT, "BMCs or switches' management ports are cabled to it"},
	{is_silent, HINT, "what is on it did not answer, and has ports like a BMC's"},
	{is_apart_on_first_ports, SLIGHT, "it stands apart, and has ports like a BMC's"},
	{may_have_unseen_rival, SLIGHT, "it stands apart"},
	{0},
};

static bool is_loner(const struct networks *networks, int id)
{
	return networks->at[id].rivalries.count == 0;
}

static int by_likelihood(const struct networks *networks, int a, int b)
{
	const struct host_network *x = &networks->at[a], *y = &networks->at[b];
	const int differences[] = {is_loner(networks, b) - is_loner(networks, a),
				   x->has_answer - y->has_answer, is_gigabit(y) - is_gigabit(x),
				   has_first_ports(y) - has_first_ports(x),
				   x->hosts.count - y->hosts.count};

	for (int i = 0; i < COUNT_OF(differences); i++)
		if (differences[i] != 0)
			return differences[i];
	return 0;
}

enum { HAS_MANAGEMENT = 1, HAS_JOBS = 2 };

/* By set of switches: which of those two it has. */
static int *mark_sets(const struct networks *networks, const int *set_of, int best)
{
	int *marks = ints_filled(networks->arena, networks->wiring->device_count, 0);

	for (int s = 0; s < networks->wiring->device_count; s++) {
		int id = networks->network_of[s];

		if (networks->is_named[s] || (id != NONE && networks->at[id].why))
			marks[set_of[s]] |= HAS_MANAGEMENT;
		else if (id != NONE && (id == best || !is_loner(networks, id)))
			marks[set_of[s]] |= HAS_JOBS;
	}
	return marks;
}

static struct loner examine_loner(const struct networks *networks, int id, int best,
				  const int *pod_marks, const int *part_marks)
{
	const struct wiring *wiring = networks->wiring;
	struct loner loner = {&networks->at[id], &networks->at[best], networks->has_gaps};
	int pods = 0, parts = 0, answers = 0;

	for (int i = 0; i < loner.it->switches.count; i++) {
		int s = loner.it->switches.at[i];

		pods |= pod_marks[networks->pod_of[s]];
		parts |= part_marks[networks->part_of[s]];
		answers += wiring->devices[s].answered || !wiring->is_heard;
	}
	loner.is_beside_management = pods == HAS_MANAGEMENT || parts == HAS_MANAGEMENT;
	loner.is_apart = answers > 0 && !(parts & HAS_JOBS);
	return loner;
}

/* Returns false, with the two in `doubt`, where one may be for management but that is not clear. */
static bool judge_loners(struct networks *networks, int doubt[2])
{
	int best = NONE;

	for (int id = 0; id < networks->count; id++)
		if (!networks->at[id].why &&
		    (best == NONE || by_likelihood(networks, id, best) > 0))
			best = id;

	const int *pod_marks = mark_sets(networks, networks->pod_of, best);
	const int *part_marks = mark_sets(networks, networks->part_of, best);

	for (int id = 0; id < networks->count; id++) {
		if (id == best || !is_loner(networks, id))
			continue;

		struct loner loner = examine_loner(networks, id, best, pod_marks, part_marks);
		struct weighing weighing = weigh(signs_of_a_loner, &loner);

		if (weighing.sum >= CLEAR) {
			networks->at[id].why = weighing.why;
		} else if (weighing.sum > 0 && !loner.it->has_answer &&
			   (loner.is_apart || is_slow_loner(&loner))) {
			doubt[0] = best;
			doubt[1] = id;
			return false;
		}
	}
	return true;
}

/* A network and its twins, for a message. */
struct candidate {
	struct strings ports;
	struct ints switches;
	struct text option;
};

/* The name may be anybody's text, so what a shell could take for more than that becomes a "?". */
static void add_glob(struct text *text, const char *name)
{
	const char *quote = is_host_name(name) ? "" : "'";

	text_add(text, quote);
	for (; *name; name++) {
		if (is_letter(*name) || is_digit(*name) || strchr(" -_./:", *name))
			text_add_char(text, *name);
		else
			text_add_char(text, '?');
	}
	text_add(text, quote);
}

static struct candidate describe(struct networks *networks, int id, int rival)
{
	struct arena *arena = networks->wiring->arena;
	struct candidate candidate = {.option.arena = arena};
	bool by_port = networks->at[id].label.type != PORT_ADDRESS;
	struct strings globs = {0};

	for (int twin = 0; twin < networks->count; twin++) {
		const struct host_network *network = &networks->at[twin];

		if (sets_find(networks->twins, twin) != sets_find(networks->twins, id))
			continue;
		by_port &= strcmp(network->port, networks->at[rival].port) != 0;
		strings_add(arena, &candidate.ports, network->port);
		for (int i = 0; i < network->switches.count; i++) {
			ints_add(arena, &candidate.switches, network->switches.at[i]);
			strings_add(arena, &globs,
				    networks->wiring->names.shown[network->switches.at[i]]);
		}
	}
	strings_sort_unique(&candidate.ports);
	strings_sort_unique(&globs);
	globs = by_port ? candidate.ports : globs;
	for (int i = 0; i < globs.count; i++) {
		text_add(&candidate.option, i > 0 ? " --management " : "--management ");
		add_glob(&candidate.option, globs.at[i]);
	}
	return candidate;
}

static const char *candidate_words(const struct networks *networks, int id, struct candidate *it)
{
	struct arena *arena = networks->wiring->arena;
	int rate = networks->at[id].rate;

	return arena_printf(
		arena, "%s (on the hosts' %s, %s)", wiring_brief(networks->wiring, it->switches),
		hostlist_brief(arena, it->ports),
		is_known(rate) ? arena_printf(arena, "%g Gb/s", rate / 1000.0) : "rate unknown");
}

static bool ask(struct networks *networks, const int sides[2])
{
	struct candidate a = describe(networks, sides[0], sides[1]);
	struct candidate b = describe(networks, sides[1], sides[0]);

	return report_error(
		networks->wiring->report,
		"cannot tell which network carries the jobs, and the trees would differ: %s or %s; "
		"if one carries none, name it with --management: give \"%s\" to keep the first, "
		"\"%s\" to keep the second, or \"--management none\" to keep both",
		candidate_words(networks, sides[0], &a), candidate_words(networks, sides[1], &b),
		text_string(&b.option), text_string(&a.option));
}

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
		int lead = 0;

		for (int i = 0; i < ends.count; i++)
			lead += named[ends.at[i] / 2] ? 1 : -is_real_host(networks, ends.at[i] ^ 1);
		networks->is_named[s] |= lead > 0;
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
		const struct rivalry *open = judge_rivals(&networks);

		if (open || !judge_loners(&networks, doubt))
			return ask(&networks, open ? open->sides : doubt);
	}
	networks_leave_out(&networks);
	return true;
}
