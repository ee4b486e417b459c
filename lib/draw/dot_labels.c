/*
 * The words in a picture. All are escaped and cut short, and fit in Graphviz's HTML-like labels; a
 * tooltip fits between quotes.
 */
#include "draw/dot_private.h"

#include "base/hostlist.h"
#include "graph/cabling.h"

enum {
	LINE_WIDTH = 24,      /* a list breaks at the first comma past this */
	LABEL_LIMIT = 100,    /* bytes: about four lines */
	TOOLTIP_LIMIT = 2000, /* escaped, it fits the 16 KB of a Graphviz string */
};

/* Graphviz reads entities in all text, and two backslashes as one. */
static const char *dot_text(struct arena *arena, const char *string, size_t limit, bool wrap)
{
	struct text text = {.arena = arena};
	size_t length = strnlen(string, limit), column = 0;

	while (length > 0 && (string[length] & 0xc0) == 0x80)
		length--; /* to the start of a character */
	for (const char *at = escaped(arena, arena_copy(arena, string, length)); *at; at++) {
		const char *special = strchr("&<>\"", *at);

		if (special)
			text_printf(&text, "&#%d;", *at);
		else
			text_add_char(&text, *at);
		if (++column > LINE_WIDTH && wrap && *at == ',') {
			text_add(&text, "<br/>");
			column = 0;
		}
	}
	text_add(&text, string[length] ? "…" : "");
	return text_string(&text);
}

static const char *tooltip(struct text *text, const struct mark *mark)
{
	for (int i = 0; i < mark->messages.count && text->length < TOOLTIP_LIMIT; i++)
		text_printf(text, "\n%s", mark->messages.at[i]);
	return dot_text(text->arena, text_string(text), TOOLTIP_LIMIT, false);
}

static const char *hosts_of(struct arena *arena, const struct picture *picture,
			    const struct box *box)
{
	return hostlist_string(arena, entities_names(arena, &picture->graph->hosts, box->hosts));
}

const char *box_title(struct arena *arena, const struct picture *picture, const struct box *box)
{
	return dot_text(arena, box->name ? box->name : hosts_of(arena, picture, box), LABEL_LIMIT,
			true);
}

static void add_count(struct text *text, int count, const char *noun, const char *ending)
{
	if (count > 0)
		text_printf(text, "%s%d %s%s", text->length > 0 ? ", " : "", count, noun,
			    count > 1 ? ending : "");
}

const char *box_detail(struct arena *arena, const struct picture *picture, const struct box *box)
{
	const struct entity *nodes = picture->graph->nodes.at;
	struct text text = {.arena = arena};
	int counts[KIND_VIRTUAL] = {0};

	if (box->kind == BOX_SWITCH)
		return "";
	for (int i = 0; i < box->nodes.count; i++)
		counts[nodes[box->nodes.at[i]].kind]++;
	add_count(&text, counts[KIND_SWITCH], "switch", "es");
	add_count(&text, box->hosts.count, "host", "s");
	add_count(&text, counts[KIND_ADAPTER], "nameless adapter", "s");
	add_count(&text, counts[KIND_ROUTER], "router", "s");
	return text_string(&text);
}

const char *box_tooltip(struct arena *arena, const struct picture *picture, const struct box *box)
{
	struct text text = {.arena = arena};

	text_add(&text, box->name ? box->name : hosts_of(arena, picture, box));
	for (int i = 0; i < box->nodes.count && text.length < TOOLTIP_LIMIT; i++) {
		const struct entity *node = &picture->graph->nodes.at[box->nodes.at[i]];

		text_printf(&text, "\n%s%s",
			    node_has_guid(node) ? arena_printf(arena, "%s ", node->name) : "",
			    tags_get_or(node->tags, "desc", ""));
	}
	return tooltip(&text, &box->mark);
}

static double rate_of(const struct graph *graph, int link)
{
	return tags_real(graph->links.at[link].tags, "gbps");
}

static int fastest_first(const void *graph, int a, int b)
{
	return (rate_of(graph, a) < rate_of(graph, b)) - (rate_of(graph, a) > rate_of(graph, b));
}

const char *cables_label(struct arena *arena, const struct graph *graph, struct ints links)
{
	struct text text = {.arena = arena};
	int *sorted = ints_filled(arena, links.count, 0);

	for (int i = 0; i < links.count; i++)
		sorted[i] = links.at[i];
	ints_sort(sorted, links.count, fastest_first, graph);
	for (int i = 0, first = 0; i < links.count; i++) {
		double rate = rate_of(graph, sorted[i]);
		double next = i + 1 < links.count ? rate_of(graph, sorted[i + 1]) : -1;
		int count = i + 1 - first;

		if (next == rate)
			continue;
		text_add(&text, first > 0 ? " + " : "");
		if (rate > 0)
			text_printf(&text, "%d × %g%s", count, rate, next > 0 ? "" : " Gb/s");
		else
			text_printf(&text, "%d cable%s", count, plural(count));
		first = i + 1;
	}
	return dot_text(arena, text_string(&text), LABEL_LIMIT, false);
}

const char *edge_tooltip(struct arena *arena, const struct picture *picture,
			 const struct edge *edge)
{
	const struct graph *graph = picture->graph;
	struct text text = {.arena = arena};
	double gbps = 0;

	for (int i = 0; i < edge->links.count; i++)
		gbps += rate_of(graph, edge->links.at[i]);
	add_count(&text, edge->links.count, "cable", "s");
	if (gbps > 0)
		text_printf(&text, ", %.10g Gb/s", gbps);
	if (edge->load > 0)
		text_printf(&text, ", up to %d route%s on one", edge->load, plural(edge->load));
	return tooltip(&text, &edge->mark);
}

const char *mark_label(struct arena *arena, const struct mark *mark)
{
	struct text text = {.arena = arena};

	for (int i = 0; i < mark->codes.count; i++)
		text_printf(&text, "%s%s", i > 0 ? ", " : "", mark->codes.at[i]);
	return text_string(&text);
}
