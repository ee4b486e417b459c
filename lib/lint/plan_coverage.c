/* plan_find_unseen(): the planned cables of which a scan can say nothing. */
#include "base/hostlist.h"
#include "fabric/named/port_names.h"
#include "graph/port_words.h"
#include "lint/plan.h"
#include "same/labels.h"

/* A leaf of an older generation has half or a quarter of the rate. Management has far less. */
enum { SLOWER_NETWORK = 4 };

struct coverage {
	struct arena *arena;
	struct plan_comparison *plan;
	const struct side *planned, *scanned;
	int plug_count;
};

int scanned_node(const struct plan_comparison *plan, int planned)
{
	const struct side *scan = &plan->sides[SCANNED];
	int device = scan->other->match[THING_NODE][plug_device(scan->other, planned)];
	int plug = counterpart(plan, PLANNED, planned);

	if (device != NONE && lists_get(&scan->plugs, device).count > 0)
		plug = lists_get(&scan->plugs, device).at[0];
	return plug == NONE ? NONE : plug_end(scan, plug).node;
}

static bool is_absent(const struct coverage *coverage, int plug)
{
	return scanned_node(coverage->plan, plug) == NONE;
}

static bool is_on_switch(const struct coverage *coverage, int plug)
{
	return plug_node(coverage->planned, plug)->kind != KIND_ADAPTER;
}

/* Whether the scan has nothing in either port of a planned cable. */
static bool is_empty(const struct coverage *coverage, int link)
{
	return counterpart(coverage->plan, PLANNED, 2 * link) == NONE &&
	       counterpart(coverage->plan, PLANNED, 2 * link + 1) == NONE;
}

static const char *label_at(const struct coverage *coverage, int plug)
{
	const char *label =
		port_own_name(coverage->planned->graph, plug_end(coverage->planned, plug));

	return label ? label : tags_get_or(plug_node(coverage->planned, plug)->tags, "dev", "");
}

static bool is_for_management(const struct coverage *coverage, int plug)
{
	return (is_on_switch(coverage, plug) ? is_management_port
					     : is_bmc_port)(label_at(coverage, plug));
}

static bool manages(const struct coverage *coverage, int plug)
{
	return is_for_management(coverage, plug) || is_for_management(coverage, far_plug(plug));
}

/* Planned switches that the scan lacks, and that are cabled to each other. */
struct absent_part {
	int host_cables;
	int known_names, known_forms; /* of those, by the names of the hosts' ports */
	bool has_uplinks;	      /* between its own switches */
	int joins_scan;		      /* its cables to switches that the scan has */
	bool manages_scan;	      /* it is cabled to a management port of such a switch */
};

/* The names of hosts' ports that the plan has on the scan's switches, and their forms. */
struct known_ports {
	struct names labels, names, forms;
	struct label_parts *parts; /* by label */
	double least_gbps;	   /* of those cables; 0 where the plan gives no rate */
};

static struct label_parts parts_of(struct known_ports *known, const char *label)
{
	struct arena *arena = known->labels.arena;
	int count = known->labels.count, id = names_add(&known->labels, label);

	if (id == count) {
		known->parts =
			arena_grow(arena, known->parts, (size_t)id + 1, sizeof *known->parts);
		known->parts[id] = label_split(arena, label);
		/* eth0 is not like eth2, since it is on the board. */
		known->parts[id].form = arena_printf(arena, "%d %s", port_type_of(label),
						     known->parts[id].form ? known->parts[id].form
									   : known->parts[id].key);
	}
	return known->parts[id];
}

static double gbps_at(const struct coverage *coverage, int plug)
{
	return tags_real(coverage->planned->graph->links.at[plug / 2].tags, "gbps");
}

static struct known_ports find_known_ports(const struct coverage *coverage)
{
	struct known_ports known = {{coverage->arena}, {coverage->arena}, {coverage->arena}};

	for (int plug = 0; plug < coverage->plug_count; plug++) {
		if (!is_on_switch(coverage, plug) || is_absent(coverage, plug) ||
		    is_on_switch(coverage, far_plug(plug)))
			continue;

		struct label_parts parts = parts_of(&known, label_at(coverage, far_plug(plug)));
		double gbps = gbps_at(coverage, plug);

		names_add(&known.names, parts.key);
		names_add(&known.forms, parts.form);
		if (gbps > 0 && (known.least_gbps == 0 || gbps < known.least_gbps))
			known.least_gbps = gbps;
	}
	return known;
}

/*
 * Whether the part is another network, and not a dead piece of this one. A dead leaf has uplinks to
 * the rest, unless the plan lists none; and its hosts use ports like those of the other hosts.
 * Several switches with no hosts, which hang on one cable, carry nothing for this network.
 */
static bool is_other_network(struct absent_part part)
{
	if (part.joins_scan == 1 && part.has_uplinks && part.host_cables == 0)
		return true;
	if (part.joins_scan > 0)
		return 2 * part.known_forms < part.host_cables;
	return part.has_uplinks || part.manages_scan || 2 * part.known_names <= part.host_cables;
}

static bool is_absent_switch(const struct coverage *coverage, int plug)
{
	return is_on_switch(coverage, plug) && is_absent(coverage, plug);
}

static void add_to_part(const struct coverage *coverage, struct known_ports *known,
			struct absent_part *part, int far)
{
	if (is_on_switch(coverage, far)) {
		part->has_uplinks |= is_absent(coverage, far) && !manages(coverage, far);
		part->manages_scan |= !is_absent(coverage, far) && manages(coverage, far);
		part->joins_scan += !is_absent(coverage, far) && !manages(coverage, far);
		return;
	}

	struct label_parts parts = parts_of(known, label_at(coverage, far));
	double gbps = gbps_at(coverage, far);

	part->host_cables++;
	if (gbps > 0 && gbps * SLOWER_NETWORK < known->least_gbps)
		return;
	part->known_names += names_find(&known->names, parts.key) != NONE;
	part->known_forms += names_find(&known->forms, parts.form) != NONE;
}

/* By planned device: whether it is a switch of a network that the scan does not cover. */
static bool *find_other_networks(const struct coverage *coverage)
{
	const struct side *planned = coverage->planned;
	int count = planned->graph->nodes.count, *sets = ints_sequence(coverage->arena, count);
	struct absent_part *parts = arena_alloc(coverage->arena, count, sizeof *parts);
	bool *is_other = arena_alloc(coverage->arena, count, sizeof *is_other);
	struct known_ports known = find_known_ports(coverage);

	for (int plug = 0; plug < coverage->plug_count; plug += 2)
		if (is_absent_switch(coverage, plug) &&
		    is_absent_switch(coverage, far_plug(plug)) && !manages(coverage, plug))
			sets_join(sets, plug_device(planned, plug),
				  plug_device(planned, far_plug(plug)));
	for (int plug = 0; plug < coverage->plug_count; plug++)
		if (is_absent_switch(coverage, plug))
			add_to_part(coverage, &known,
				    &parts[sets_find(sets, plug_device(planned, plug))],
				    far_plug(plug));
	for (int plug = 0; plug < coverage->plug_count; plug++)
		if (is_absent_switch(coverage, plug))
			is_other[plug_device(planned, plug)] = is_other_network(
				parts[sets_find(sets, plug_device(planned, plug))]);
	return is_other;
}

/* Marks a planned cable as unseen, and adds those of its devices for which `named` holds. */
static void pass_over(const struct coverage *coverage, int link, const bool named[2],
		      struct strings *names)
{
	coverage->plan->fate[link] = FATE_UNSEEN;
	for (int i = 0; i < 2; i++)
		if (named[i])
			strings_add(coverage->arena, names,
				    node_label(coverage->arena,
					       plug_node(coverage->planned, 2 * link + i)));
}

static void note(struct report *report, int count, const char *why, struct strings names)
{
	strings_sort_unique(&names);
	if (report && count > 0)
		report_note(report, "%d planned cable%s not checked, since %s: %s", count,
			    count == 1 ? " was" : "s were", why,
			    hostlist_brief(report->arena, names));
}

static void pass_over_other_networks(const struct coverage *coverage, struct report *report)
{
	const bool *is_other = find_other_networks(coverage);
	struct strings names = {0};
	int count = 0;

	for (int plug = 0; plug < coverage->plug_count; plug += 2) {
		bool named[2];

		if (!is_empty(coverage, plug / 2))
			continue;
		for (int i = 0; i < 2; i++)
			named[i] = is_other[plug_device(coverage->planned, plug + i)];
		for (int i = 0; i < 2 && !named[0] && !named[1]; i++)
			named[i] = is_for_management(coverage, far_plug(plug + i));
		if (!named[0] && !named[1])
			continue;
		pass_over(coverage, plug / 2, named, &names);
		count++;
	}
	note(report, count, "the scan does not cover their network", names);
}

static bool has_answered(const struct graph *scan, const struct entity *node)
{
	return tags_get(node->host == NONE ? node->tags : scan->hosts.at[node->host].tags,
			"answered");
}

/*
 * By scanned node: whether it has listed its cables. NULL where the scan is not LLDP's, so that it
 * shows all cables. If no node says that it answered, the hosts did, and so did the switches if
 * there are cables between them.
 */
static bool *find_witnesses(const struct coverage *coverage)
{
	const struct graph *scan = coverage->scanned->graph;
	const struct lists *neighbours = &coverage->scanned->cabling->neighbours;
	bool *is_witness = arena_alloc(coverage->arena, scan->nodes.count, sizeof *is_witness);
	bool by_lldp = false, is_told = false,
	     has_uplinks = neighbours->start[neighbours->count] > 0;

	for (int i = 0; i < scan->nodes.count; i++) {
		by_lldp |= is_from_lldp(&scan->nodes.at[i]);
		is_told |= has_answered(scan, &scan->nodes.at[i]);
	}
	for (int i = 0; i < scan->nodes.count; i++) {
		const struct entity *node = &scan->nodes.at[i];

		is_witness[i] = node_has_guid(node) ||
				(is_told ? has_answered(scan, node)
					 : node->kind == KIND_ADAPTER || has_uplinks);
	}
	return by_lldp ? is_witness : NULL;
}

/* LLDP shows a cable only if one of its ends gave its list. */
static void pass_over_silent_systems(const struct coverage *coverage, struct report *report)
{
	const bool *is_witness = find_witnesses(coverage);
	const struct side *planned = coverage->planned;
	enum fate *fate = coverage->plan->fate;
	bool *is_missed = arena_alloc(coverage->arena, planned->graph->nodes.count, sizeof(bool));
	bool *is_shown = arena_alloc(coverage->arena, planned->graph->links.count, sizeof(bool));
	struct strings names = {0};
	int count = 0;

	if (!is_witness)
		return;
	for (int plug = 0; plug < coverage->plug_count; plug++) {
		int node = scanned_node(coverage->plan, plug);

		if (node == NONE || !is_witness[node] || fate[plug / 2] == FATE_UNSEEN)
			continue;
		is_shown[plug / 2] = true;
		is_missed[plug_device(planned, far_plug(plug))] |=
			is_absent(coverage, far_plug(plug));
	}
	for (int link = 0; link < planned->graph->links.count; link++) {
		if (is_shown[link] || fate[link] == FATE_UNSEEN || !is_empty(coverage, link) ||
		    is_missed[plug_device(planned, 2 * link)] ||
		    is_missed[plug_device(planned, 2 * link + 1)])
			continue;
		pass_over(coverage, link, (bool[]){true, true}, &names);
		count++;
	}
	note(report, count, "neither end gave a list of its neighbours", names);
}

void plan_find_unseen(struct plan_comparison *plan, struct report *report)
{
	struct arena scratch = {0};
	struct coverage coverage = {&scratch, plan, &plan->sides[PLANNED], &plan->sides[SCANNED],
				    2 * plan->sides[PLANNED].graph->links.count};
	bool any_empty = false;

	for (int link = 0; 2 * link < coverage.plug_count; link++)
		any_empty |= is_empty(&coverage, link);
	if (any_empty) {
		pass_over_other_networks(&coverage, report);
		pass_over_silent_systems(&coverage, report);
	}
	arena_free(&scratch);
}
