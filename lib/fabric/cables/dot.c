/*
 * read_dot(), with Graphviz's parser:
 *
 *   graph G { "cn01" [function="host"]  "cn01":"ens1" -- "leaf1":"swp1" }
 */
#include <cgraph.h>
#include <stdlib.h>

#include "base/parse.h"
#include "fabric/cables/cells.h"
#include "fabric/cables/listed.h"

/* A million cables. Graphviz holds them all, at some 400 bytes each. */
enum { DOT_LIMIT = 64 * 1024 * 1024 };

/* Older releases of Graphviz take the name as a string that they may change. */
static const char *attribute(void *object, const char *name)
{
	const char *value = agget(object, (char *)name);

	return value ? value : "";
}

/* The words of the tools that simulate such a file: "host", "oob-server", "superspine"... */
static enum kind kind_of(Agnode_t *node)
{
	const char *function = attribute(node, "function");

	if (mentions(function, "host") || mentions(function, "server"))
		return KIND_HOST;
	if (mentions(function, "leaf") || mentions(function, "spine") ||
	    mentions(function, "switch") || strcmp(function, "tor") == 0)
		return KIND_SWITCH;
	return KIND_ABSENT;
}

static bool add_edge(struct cable_table *table, struct input *input, Agedge_t *edge)
{
	Agnode_t *nodes[] = {agtail(edge), aghead(edge)};
	const char *ports[] = {attribute(edge, "tailport"), attribute(edge, "headport")};
	struct listed_cable cable = {.tags = NO_TAGS, .place = {input->name}};

	for (int side = 0; side < 2; side++) {
		const char *device = agnameof(nodes[side]);

		if (!is_usable_name(device) || !is_usable_name(ports[side]))
			return report_error(input->report,
					    "%s: an edge of \"%.60s\" lacks a port, or a name is "
					    "too long; write "
					    "each cable as \"cn01\":\"ens1\" -- \"leaf1\":\"swp1\"",
					    input->name, device);
		cable.ends[side] = (struct listed_end){cable_table_plug(table, device, ports[side]),
						       NO_TAGS, kind_of(nodes[side])};
	}
	cable_table_add(table, &cable);
	return true;
}

static bool add_edges(struct cable_table *table, struct input *input, Agraph_t *dot)
{
	for (Agnode_t *node = agfstnode(dot); node; node = agnxtnode(dot, node)) {
		/* To DOT, leaf-1 without quotes is the two nodes leaf and -1. */
		if (*agnameof(node) == '-' || *agnameof(node) == '.')
			return report_error(
				input->report,
				"%s: the name that ends in \"%.40s\" needs double quotes",
				input->name, agnameof(node));
		for (Agedge_t *edge = agfstout(dot, node); edge; edge = agnxtout(dot, edge))
			if (!add_edge(table, input, edge))
				return false;
	}
	return true;
}

/* A warning counts too, since it means that a name without quotes was split in two. */
static bool check_syntax(struct input *input)
{
	char *message = aglasterr();
	bool ok = !message || !*message ||
		  report_error(input->report, "%s: not valid DOT: %.*s", input->name,
			       min_int((int)strcspn(message, "\n"), 200), message);

	free(message);
	return ok;
}

static bool read_graphs(struct cable_table *table, struct input *input, struct text *text, int line)
{
	FILE *stream = fmemopen(text->bytes, text->length, "r");
	int listed = table->count;
	bool ok = stream || report_error(input->report, "%s: out of memory", input->name);

	agseterr(AGMAX);
	agreadline(line);
	for (Agraph_t *dot; ok && (dot = agread(stream, NULL)); agclose(dot))
		ok = check_syntax(input) && add_edges(table, input, dot);
	if (stream)
		fclose(stream);
	return ok && check_syntax(input) &&
	       (table->count > listed ||
		report_error(input->report, "%s: this graph has no cables", input->name));
}

bool read_dot(struct cable_table *table, struct input *input, const char *start)
{
	struct arena scratch = {0};
	struct text text = {.arena = &scratch};
	int first_line = input->line;
	size_t end = 0; /* a prompt may follow the last brace */

	for (char *next; start && text.length <= DOT_LIMIT; start = next) {
		const char *graph = start_of_dot(start);

		text_add(&text, graph ? graph : start);
		text_add_char(&text, '\n');
		if (strchr(start, '}') || strstr(start, "--"))
			end = text.length;
		if ((next = input_line(input)))
			remove_display_codes(next);
	}

	bool ok = !input->failed && (text.length <= DOT_LIMIT ||
				     input_error(input, "past the limit of 64 MiB for DOT"));

	text.length = end > 0 ? end : text.length;
	ok = ok && read_graphs(table, input, &text, first_line);
	arena_free(&scratch);
	return ok;
}
