/* Routes as `path` records. */
#include "routes/routing.h"

#include "base/output.h"
#include "graph/format.h"

struct writer {
	const struct routing *routing;
	FILE *file;
	struct arena scratch;
	struct text text;
	const char **hosts, **nodes; /* their names, escaped */
	struct ints crossings;	     /* of the current route */
	int64_t route;		     /* counts routes */
	int64_t *last_route;	     /* by switch: the last one to pass it */
};

static const char **escape_names(struct arena *arena, const struct entities *entities)
{
	const char **names = arena_alloc(arena, entities->count, sizeof *names);

	for (int i = 0; i < entities->count; i++)
		names[i] = escaped(arena, entities->at[i].name);
	return names;
}

/* Fills `crossings`, and returns the last hop, with `next` as the switch of any fault. */
static struct hop trace(struct writer *writer, const struct endpoint *source,
			const struct endpoint *target, int lid)
{
	struct hop hop = {ROUTE_OK, NONE, source->crossing, source->first_switch};

	writer->route++;
	writer->crossings.count = 0;
	while (hop.status == ROUTE_OK) {
		int at = hop.next;

		writer->crossings.at[writer->crossings.count++] = hop.crossing;
		if (at == NONE)
			break;
		if (writer->last_route[at] == writer->route)
			return (struct hop){ROUTE_LOOP, NONE, NONE, at};
		writer->last_route[at] = writer->route;
		hop = routing_hop(writer->routing, at, target, lid);
		if (hop.status != ROUTE_OK)
			hop.next = at;
	}
	return hop;
}

static void add_tags(struct writer *writer, struct hop last)
{
	static const char *const statuses[ROUTE_STATUS_COUNT] = {"ok", "loop", "missing", "dead"};
	struct text *text = &writer->text;

	if (last.status != ROUTE_OK) {
		text_add(text, "\tat=");
		text_add(text, writer->nodes[writer->routing->cabling->node_of[last.next]]);
	}
	text_add(text, "\thops=");
	text_add_number(text, writer->crossings.count);
	if (last.status == ROUTE_DEAD)
		text_printf(text, "\tport=%d", last.port);
	text_add(text, "\tstatus=");
	text_add(text, statuses[last.status]);
	text_add(text, "\tvia");
	for (int i = 0; i < writer->crossings.count; i++) {
		struct end end = crossing_start(writer->routing->graph, writer->crossings.at[i]);

		text_add_char(text, i == 0 ? '=' : ',');
		text_add(text, writer->nodes[end.node]);
		text_add_char(text, ':');
		text_add_number(text, end.port);
	}
}

static void write_routes(struct writer *writer, const struct endpoint *source,
			 const struct endpoint *target)
{
	struct text *text = &writer->text;

	for (int lid = target->lid; lid < target->lid + target->lid_count; lid++) {
		text_add(text, "path\t");
		text_add(text, writer->hosts[source->host]);
		text_add_char(text, '\t');
		text_add(text, writer->hosts[target->host]);
		text_add_char(text, '\t');
		text_add_escaped(text, source->guid);
		text_add_char(text, '\t');
		text_add_number(text, lid);
		add_tags(writer, trace(writer, source, target, lid));
		text_add_char(text, '\n');
		output_text_if_full(writer->file, text);
	}
}

/* Writes the routes from one host's ports. */
static void write_host(struct writer *writer, const struct endpoint *ports, int count)
{
	const struct routing *routing = writer->routing;
	struct arena scratch = {0};
	struct ints subnets = {0}, targets = {0};

	for (int i = 0; i < count; i++)
		if (ports[i].crossing != NONE)
			ints_add(&scratch, &subnets, ports[i].subnet);
	ints_sort_unique(&subnets);
	for (int i = 0; i < subnets.count; i++) {
		struct ints members = lists_get(&routing->targets, subnets.at[i]);

		for (int k = 0; k < members.count; k++)
			if (routing->endpoints[members.at[k]].host != ports->host)
				ints_add(&scratch, &targets, members.at[k]);
	}
	ints_sort_unique(&targets);
	for (int k = 0; k < targets.count; k++) {
		const struct endpoint *target = &routing->endpoints[targets.at[k]];

		for (int i = 0; i < count; i++)
			if (ports[i].crossing != NONE && ports[i].subnet == target->subnet)
				write_routes(writer, &ports[i], target);
	}
	arena_free(&scratch);
}

void paths_write(const struct routing *routing, FILE *file)
{
	const struct endpoint *ports = routing->endpoints;
	int switch_count = routing->cabling->switch_count;
	struct writer writer = {.routing = routing, .file = file};

	writer.text.arena = &writer.scratch;
	writer.hosts = escape_names(&writer.scratch, &routing->graph->hosts);
	writer.nodes = escape_names(&writer.scratch, &routing->graph->nodes);
	writer.crossings.at = ints_filled(&writer.scratch, switch_count + 1, 0);
	writer.last_route = arena_alloc(&writer.scratch, switch_count, sizeof(int64_t));
	text_add(&writer.text, GRAPH_BEGIN);
	for (int first = 0, next = 0; first < routing->endpoint_count && !ferror(file);
	     first = next) {
		while (next < routing->endpoint_count && ports[next].host == ports[first].host)
			next++;
		if (routing->from[ports[first].host])
			write_host(&writer, &ports[first], next - first);
	}
	text_add(&writer.text, GRAPH_END);
	output_text(file, &writer.text);
	arena_free(&writer.scratch);
}
