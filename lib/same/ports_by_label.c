/*
 * pair_ports_by_label(). One port has many names: "7", "swp7", "400GE1/0/7", or an alias that
 * counts in another way. No table could list them all, so each device's own cables show whether two
 * forms of label number its ports alike.
 */
#include "base/parse.h"
#include "same/pairing.h"

/* How one device's labels of one form are compared. */
struct form_use {
	int device; /* the planned one that this is about; for any other it is undecided */
	int scheme;
	enum reading reading;
};

struct comparer {
	struct arena *arena;
	struct side *sides;
	int device;
	struct ints plugs[2];	  /* by age: the device's */
	struct form_use *uses[2]; /* by age and form */
	bool *is_renumbered;	  /* by form of hosts' ports: the plan counts them in its own way */

	/* Pairs of plugs that lead to the same device, and so are most likely one port. */
	struct ints likely[2];
	struct ints order; /* of those pairs, by their forms */
};

static const struct port_spelling *spelling_at(const struct side *side, int plug)
{
	return side->ports[plug].spelling;
}

static int far_device(const struct side *side, int plug)
{
	return shared_number(side, THING_NODE, plug_device(side, far_plug(plug)));
}

static int by_far_device(const void *side, int a, int b)
{
	int order = far_device(side, a) - far_device(side, b);

	return order != 0 ? order
			  : natural_compare(spelling_at(side, a)->parts.key,
					    spelling_at(side, b)->parts.key);
}

/* How many of the plugs from position `first` on lead to `device`. */
static int count_leading_to(const struct side *side, struct ints plugs, int first, int device)
{
	int end = first;

	while (end < plugs.count && far_device(side, plugs.at[end]) == device)
		end++;
	return end - first;
}

/* Several cables to one device are taken in the order of their labels, if none is lacking. */
static void find_likely_pairs(struct comparer *comparer)
{
	const struct side *plan = &comparer->sides[PLANNED], *scan = &comparer->sides[SCANNED];
	struct ints planned = comparer->plugs[PLANNED], scanned = comparer->plugs[SCANNED];

	ints_sort(planned.at, planned.count, by_far_device, plan);
	ints_sort(scanned.at, scanned.count, by_far_device, scan);
	comparer->likely[PLANNED].count = comparer->likely[SCANNED].count = 0;
	for (int p = 0, s = 0; p < planned.count && s < scanned.count;) {
		int device =
			min_int(far_device(plan, planned.at[p]), far_device(scan, scanned.at[s]));
		int count = count_leading_to(plan, planned, p, device);
		int other = count_leading_to(scan, scanned, s, device);

		for (int i = 0; device != NONE && count == other && i < count; i++) {
			ints_add(comparer->arena, &comparer->likely[PLANNED], planned.at[p + i]);
			ints_add(comparer->arena, &comparer->likely[SCANNED], scanned.at[s + i]);
		}
		p += count;
		s += other;
	}
}

static const struct port_spelling *likely_spelling(const struct comparer *comparer, enum age age,
						   int pair)
{
	return spelling_at(&comparer->sides[age], comparer->likely[age].at[pair]);
}

static int by_forms(const void *comparer, int a, int b)
{
	int order = likely_spelling(comparer, PLANNED, a)->form -
		    likely_spelling(comparer, PLANNED, b)->form;

	return order != 0 ? order
			  : likely_spelling(comparer, SCANNED, a)->form -
				    likely_spelling(comparer, SCANNED, b)->form;
}

/* What one reading makes of some likely pairs. */
struct agreement {
	int pairs;	   /* that have equal values */
	bool same_values;  /* both graphs have the same values, if perhaps on other cables */
	bool is_ambiguous; /* a label has no value, or shares it with another */
};

static struct agreement agreement_of(const struct comparer *comparer, struct ints pairs,
				     enum reading reading)
{
	struct arena scratch = {0};
	struct ints values[2] = {{ints_filled(&scratch, pairs.count, 0), pairs.count},
				 {ints_filled(&scratch, pairs.count, 0), pairs.count}};
	struct agreement agreement = {0};

	for (int i = 0; i < pairs.count; i++) {
		for (enum age age = OLD; age <= NEW; age++)
			values[age].at[i] =
				likely_spelling(comparer, age, pairs.at[i])->values[reading];
		agreement.pairs += values[OLD].at[i] == values[NEW].at[i];
	}
	for (enum age age = OLD; age <= NEW; age++) {
		ints_sort_unique(&values[age]);
		agreement.is_ambiguous |=
			values[age].count < pairs.count || values[age].at[0] == NONE;
	}
	agreement.same_values = ints_compare(values[OLD], values[NEW]) == 0;
	arena_free(&scratch);
	return agreement;
}

/* Whether several planned ports have this name, and no scanned one. */
static bool is_plans_own(const struct port_spelling *spelling)
{
	return spelling->uses[SCANNED] == 0 && spelling->uses[PLANNED] > 1;
}

static bool is_host(const struct comparer *comparer)
{
	return comparer->sides[PLANNED].graph->nodes.at[comparer->device].kind == KIND_ADAPTER;
}

/*
 * Whether a switch's labels of one form count in two ways: the alias of SONiC's Ethernet4 may be
 * Ethernet2.
 */
static bool counts_otherwise(const struct comparer *comparer, struct ints pairs)
{
	const struct port_spelling *spelling = likely_spelling(comparer, PLANNED, pairs.at[0]);

	if (is_host(comparer) || strcmp(spelling->parts.form, "eth#") != 0)
		return false;

	struct agreement agreement = agreement_of(comparer, pairs, READ_ALL);

	return agreement.pairs == 0 && !agreement.same_values;
}

static struct form_use *use_of(const struct comparer *comparer, enum age age, int form)
{
	return &comparer->uses[age][form];
}

/* Lets two forms be compared, unless one is already read in another way. */
static void join_forms(struct comparer *comparer, int planned, int scanned, enum reading reading)
{
	struct form_use *a = use_of(comparer, PLANNED, planned),
			*b = use_of(comparer, SCANNED, scanned);
	bool has_a = a->device == comparer->device, has_b = b->device == comparer->device;

	if (!has_a && !has_b)
		*a = *b = (struct form_use){comparer->device, planned, reading};
	else if (!has_b && a->reading == reading)
		*b = *a;
	else if (!has_a && b->reading == reading && b->scheme != NONE)
		*a = *b;
}

/* `pairs` are all the likely ones that have one planned form and one scanned form. */
static void compare_forms(struct comparer *comparer, struct ints pairs)
{
	const struct port_spelling *planned = likely_spelling(comparer, PLANNED, pairs.at[0]);
	const struct port_spelling *scanned = likely_spelling(comparer, SCANNED, pairs.at[0]);

	if (planned->form == NONE || scanned->form == NONE)
		return;
	if (planned->form == scanned->form) {
		if (counts_otherwise(comparer, pairs))
			*use_of(comparer, SCANNED, scanned->form) =
				(struct form_use){comparer->device, NONE};
		else
			join_forms(comparer, planned->form, scanned->form, READ_ALL);
		return;
	}
	for (enum reading reading = 0; !is_host(comparer) && reading < READING_COUNT; reading++) {
		struct agreement agreement = agreement_of(comparer, pairs, reading);

		/* An index may follow the panel for most ports, and then jump. */
		bool mostly = 2 * agreement.pairs > pairs.count && !scanned->is_index;

		if (!agreement.is_ambiguous && (agreement.same_values || mostly)) {
			join_forms(comparer, planned->form, scanned->form, reading);
			return;
		}
	}
}

static void give_schemes(struct comparer *comparer, enum age age)
{
	struct ints plugs = comparer->plugs[age];
	struct named_port *ports = comparer->sides[age].ports;
	bool has_known_name = false;

	for (int i = 0; i < plugs.count; i++)
		has_known_name |= ports[plugs.at[i]].spelling->uses[SCANNED] > 0;
	for (int i = 0; i < plugs.count; i++) {
		const struct port_spelling *spelling = ports[plugs.at[i]].spelling;
		struct form_use use = {NONE, spelling->form, READ_ALL};

		if (spelling->form != NONE &&
		    use_of(comparer, age, spelling->form)->device == comparer->device)
			use = *use_of(comparer, age, spelling->form);
		if (spelling->values[use.reading] == NONE)
			use.scheme = NONE;
		if (is_host(comparer) && spelling->form != NONE &&
		    (comparer->is_renumbered[spelling->form] || !has_known_name))
			use.scheme = NONE;
		ports[plugs.at[i]].scheme = use.scheme;
		if (spelling->form == NONE)
			ports[plugs.at[i]].value = spelling->id;
		else
			ports[plugs.at[i]].value =
				use.scheme == NONE ? NONE : spelling->values[use.reading];
	}
}

/* A plan may have mlx5_1 to mlx5_4 where every host has mlx5_0 to mlx5_3. */
static void find_renumbered(struct comparer *comparer)
{
	for (int i = 0; is_host(comparer) && i < comparer->likely[PLANNED].count; i++) {
		const struct port_spelling *spelling = likely_spelling(comparer, PLANNED, i);

		if (spelling->form != NONE && is_plans_own(spelling))
			comparer->is_renumbered[spelling->form] = true;
	}
}

static void compare_device(struct comparer *comparer)
{
	struct ints *order = &comparer->order;

	order->count = 0;
	for (int i = 0; i < comparer->likely[PLANNED].count; i++)
		ints_add(comparer->arena, order, i);
	ints_sort(order->at, order->count, by_forms, comparer);
	for (int first = 0, end = 0; first < order->count; first = end) {
		while (end < order->count &&
		       by_forms(comparer, order->at[first], order->at[end]) == 0)
			end++;
		compare_forms(comparer, (struct ints){order->at + first, end - first});
	}
	give_schemes(comparer, PLANNED);
	give_schemes(comparer, SCANNED);
}

static void visit_devices(struct comparer *comparer, void (*visit)(struct comparer *comparer))
{
	const struct side *plan = &comparer->sides[PLANNED];

	for (int device = 0; device < plan->graph->nodes.count; device++) {
		if (plan->match[THING_NODE][device] == NONE)
			continue;
		comparer->device = device;
		comparer->plugs[PLANNED] = lists_get(&plan->plugs, device);
		comparer->plugs[SCANNED] =
			lists_get(&plan->other->plugs, plan->match[THING_NODE][device]);
		find_likely_pairs(comparer);
		visit(comparer);
	}
}

/* Labels that tell nothing of their ports still match where they are the same, as in two scans. */
static bool by_label(const struct side *side, int plug, struct text *key)
{
	struct named_port port = side->ports[plug];

	return key_add_number(key, shared_number(side, THING_NODE, plug_device(side, plug))) &&
	       key_add_number(key, port.scheme + 1) && key_add_number(key, port.value);
}

void pair_ports_by_label(struct side *sides, int spelling_count)
{
	struct arena scratch = {0};
	struct comparer comparer = {&scratch, sides};

	for (enum age age = OLD; age <= NEW; age++) {
		comparer.uses[age] = arena_alloc(&scratch, spelling_count, sizeof(struct form_use));
		for (int form = 0; form < spelling_count; form++)
			comparer.uses[age][form].device = NONE;
	}
	comparer.is_renumbered = arena_alloc(&scratch, spelling_count, sizeof(bool));
	visit_devices(&comparer, find_renumbered);
	visit_devices(&comparer, compare_device);
	arena_free(&scratch);
	pair_by_rule(sides, THING_PLUG, by_label);
}
