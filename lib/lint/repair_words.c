/* A repair and its ends, in the words of the panels and of the plan. */
#include "graph/cabling.h"
#include "graph/port_words.h"
#include "lint/checks.h"

const char *lint_action_name(enum lint_action action)
{
	static const char *const names[] = {"check", "move", "connect", "remove"};

	return names[action];
}

const bool *find_namesakes(struct arena *arena, const struct graph *graph)
{
	struct arena scratch = {0};
	struct names names = {.arena = &scratch};
	bool *has_namesake = arena_alloc(arena, graph->nodes.count, sizeof *has_namesake);
	int *first = ints_filled(&scratch, graph->nodes.count, NONE); /* by name */
	struct chip chip;

	for (int node = 0; node < graph->nodes.count; node++) {
		const struct entity *entity = &graph->nodes.at[node];

		/* The chips of one board share its name, and their ports' words tell them apart. */
		if (entity->kind != KIND_SWITCH ||
		    (read_chip(&scratch, entity, &chip) && chip.number > 1))
			continue;

		int name = names_add(&names, node_label(&scratch, entity));

		if (first[name] == NONE)
			first[name] = node;
		else
			has_namesake[node] = has_namesake[first[name]] = true;
	}
	arena_free(&scratch);
	return has_namesake;
}

const char *lint_end_device(struct arena *arena, const struct lint_findings *findings,
			    struct lint_end end)
{
	if (end.scanned.node != NONE) {
		const struct entity *node = &findings->graph->nodes.at[end.scanned.node];

		return findings->has_namesake[end.scanned.node] ? device_words(arena, node)
								: node_label(arena, node);
	}
	if (end.host)
		return end.host;
	if (end.planned.node != NONE)
		return node_label(arena, &findings->plan->nodes.at[end.planned.node]);
	return "";
}

static const char *port_in(struct arena *arena, const struct graph *graph, struct end end)
{
	const struct entity *node = &graph->nodes.at[end.node];
	const char *device = node->kind == KIND_ADAPTER ? tags_get(node->tags, "dev") : NULL;

	if (!device)
		return port_words(arena, graph, end);
	if (!node_has_guid(node))
		return device;
	return arena_printf(arena, "%s %s", device, port_words(arena, graph, end));
}

static bool is_known(struct end end)
{
	return end.node != NONE && end.port != NONE;
}

/* A scan has only "port 7" where the panel, and so the plan, has a cage and a side: "4/1". */
static bool plan_knows_panel(const struct lint_findings *findings, struct lint_end end)
{
	const char *label =
		is_known(end.planned) ? port_own_name(findings->plan, end.planned) : NULL;

	return label && strchr(label, '/') && !port_own_name(findings->graph, end.scanned) &&
	       findings->graph->nodes.at[end.scanned.node].kind == KIND_SWITCH;
}

const char *lint_end_port(struct arena *arena, const struct lint_findings *findings,
			  struct lint_end end)
{
	if (is_known(end.scanned) && plan_knows_panel(findings, end))
		return arena_printf(arena, "%s (port %d)",
				    port_in(arena, findings->plan, end.planned), end.scanned.port);
	/* An empty port has no record in a scan, and so no label. */
	if (is_known(end.planned) &&
	    (!is_known(end.scanned) ||
	     (!node_has_guid(&findings->graph->nodes.at[end.scanned.node]) &&
	      !port_own_name(findings->graph, end.scanned))))
		return port_in(arena, findings->plan, end.planned);
	if (is_known(end.scanned))
		return port_in(arena, findings->graph, end.scanned);
	return end.dev ? end.dev : "";
}

static const char *port_tags(const struct graph *graph, struct end end)
{
	const struct port *port = is_known(end) ? ports_find(&graph->ports, end) : NULL;

	return port ? port->tags : NO_TAGS;
}

/* The tags of a node's first port record. */
static const char *first_port_tags(const struct graph *graph, int node)
{
	int low = 0, high = graph->ports.count;

	while (low < high) {
		int middle = low + (high - low) / 2;

		if (graph->ports.at[middle].end.node < node)
			low = middle + 1;
		else
			high = middle;
	}
	return low < graph->ports.count && graph->ports.at[low].end.node == node
		       ? graph->ports.at[low].tags
		       : NO_TAGS;
}

const char *lint_end_tag(const struct lint_findings *findings, struct lint_end end, const char *key)
{
	static const char *const of_devices[] = {"plan_room", "plan_row", "plan_rack", "plan_unit"};
	const char *value =
		tags_get(end.planned.node == NONE ? port_tags(findings->graph, end.scanned)
						  : port_tags(findings->plan, end.planned),
			 key);

	for (int i = 0; !value && end.planned.node != NONE && i < COUNT_OF(of_devices); i++)
		if (strcmp(key, of_devices[i]) == 0)
			value = tags_get(first_port_tags(findings->plan, end.planned.node), key);
	return value;
}

const char *lint_repair_tags(const struct lint_findings *findings, const struct lint_repair *repair)
{
	if (repair->planned_link != NONE)
		return findings->plan->links.at[repair->planned_link].tags;
	return repair->link == NONE ? NO_TAGS : findings->graph->links.at[repair->link].tags;
}

/* "leaf1 port 5", "leaf1", or NULL where not even the device is known. */
static const char *place_of(struct arena *arena, const struct lint_findings *findings,
			    struct lint_end end)
{
	const char *device = lint_end_device(arena, findings, end);
	const char *port = lint_end_port(arena, findings, end);

	return *device ? arena_printf(arena, "%s%s%s", device, *port ? " " : "", port) : NULL;
}

const char *lint_repair_words(struct arena *arena, const struct lint_findings *findings,
			      const struct lint_repair *repair)
{
	const char *a = place_of(arena, findings, repair->a),
		   *b = place_of(arena, findings, repair->b),
		   *to = place_of(arena, findings, repair->to);

	switch (repair->action) {
	case ACTION_MOVE:
		return arena_printf(arena, "Move the cable of %s from %s to %s.", a, b,
				    to ? to : "the port that it belongs on");
	case ACTION_CONNECT:
		if (!to)
			return arena_printf(
				arena,
				"Connect %s, and check that the switch at the other end is on.", a);
		return arena_printf(arena, "Connect %s to %s.", a, to);
	case ACTION_REMOVE:
		return arena_printf(arena, "Remove the cable from %s to %s.", a, b);
	case ACTION_CHECK:
		break;
	}
	if (!b)
		return arena_printf(arena, "Reseat or replace the cable on %s.", a);
	return arena_printf(arena, "Reseat or replace the cable from %s to %s.", a, b);
}
