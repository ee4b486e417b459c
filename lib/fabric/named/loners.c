/* networks_judge_loners(): networks whose hosts are on no other. They may be racks of another make,
 * or BMCs. */
#include "fabric/named/networks.h"

/* What the signs look at. */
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

	return !loner->it->has_answer && loner->it->manages && !loner->best->manages;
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
	       (loner->it->label.style != loner->best->label.style ||
		loner->it->rate != loner->best->rate);
}

static const struct sign signs_of_a_loner[] = {
	{is_beside_management, STRONG, "it is cabled to other management switches"},
	{is_slow_loner, HINT, "the other hosts' ports are much faster"},
	{is_managing_loner, HINT, MANAGES_WORDS},
	{is_silent, HINT, "the devices on it did not answer, and look like BMCs"},
	{is_apart_on_first_ports, SLIGHT,
	 "no cable joins it to the rest, and the devices on it look like BMCs"},
	{may_have_unseen_rival, SLIGHT, "no cable joins it to the rest"},
	{0},
};

static bool is_loner(const struct networks *networks, int id)
{
	return !networks->at[id].has_choice;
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

bool networks_judge_loners(struct networks *networks, int doubt[2])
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
