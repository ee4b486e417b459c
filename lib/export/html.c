/* The page of page/, with the fabric in it as JSON. page/fabric.js describes the rows. */
#include "export/export.h"

#include <stdlib.h>

#include "base/output.h"
#include "graph/port_words.h"
#include "graph/tree.h"
#include "stat/summary.h"

/* Made from page/ by build.mk. */
extern const unsigned char page_markup[], page_style[], page_script[];

struct page {
	const struct graph *graph;
	const struct tree *tree;
	const struct summary *summary;
	struct lint_findings findings;
	FILE *file;
	struct text text, printable, quoted;
};

/* With no '<' in it, no string can end the element that holds the JSON. */
static void add_string(struct page *page, const char *string)
{
	page->printable.length = page->quoted.length = 0;
	text_add_printable(&page->printable, string ? string : "");
	text_add_json(&page->quoted, text_string(&page->printable));
	for (const char *at = text_string(&page->quoted); *at; at++)
		if (*at == '<')
			text_add(&page->text, "\\u003c");
		else
			text_add_char(&page->text, *at);
	text_add_char(&page->text, ',');
}

static void add_int(struct page *page, int value)
{
	if (value < 0)
		text_add_char(&page->text, '-');
	text_add_number(&page->text, (uint64_t)abs(value));
	text_add_char(&page->text, ',');
}

static void start(struct page *page)
{
	output_text_if_full(page->file, &page->text);
	text_add_char(&page->text, '[');
}

/* Each value is followed by a comma, which the last of a list must not have. */
static void finish(struct page *page)
{
	page->text.length -=
		page->text.length > 0 && page->text.bytes[page->text.length - 1] == ',';
	text_add(&page->text, "],");
}

static void add_ints(struct page *page, struct ints ints)
{
	start(page);
	for (int i = 0; i < ints.count; i++)
		add_int(page, ints.at[i]);
	finish(page);
}

static void add_groups(struct page *page)
{
	for (int v = 0; v < page->graph->virtuals.count; v++) {
		start(page);
		add_string(page, page->graph->virtuals.at[v].name);
		add_int(page, page->tree->parent[v]);
		add_int(page, page->tree->level[v]);
		finish(page);
	}
}

static void add_hosts(struct page *page)
{
	for (int h = 0; h < page->graph->hosts.count; h++) {
		start(page);
		add_string(page, page->graph->hosts.at[h].name);
		add_int(page, page->tree->leaf_of[h]);
		finish(page);
	}
}

/* Most adapters' descriptions say no more than their host and device, and would add a megabyte. */
static const char *description(struct arena *arena, const struct entity *node)
{
	const char *desc = tags_get_or(node->tags, "desc", "");

	return node->host != NONE &&
			       strcmp(desc, arena_printf(arena, "%s %s", node_label(arena, node),
							 tags_get_or(node->tags, "dev", ""))) == 0
		       ? ""
		       : desc;
}

static void add_devices(struct page *page)
{
	struct arena *arena = page->text.arena;

	for (int n = 0; n < page->graph->nodes.count; n++) {
		const struct entity *node = &page->graph->nodes.at[n];

		start(page);
		add_string(page, node->name);
		add_int(page, node_has_guid(node));
		add_string(page, node->host == NONE ? node_label(arena, node)
						    : tags_get(node->tags, "dev"));
		add_string(page, description(arena, node));
		add_int(page, node->kind == KIND_SWITCH ? page->tree->owner_of[n] : node->host);
		add_int(page, tags_int(node->tags, "ports", 0));
		finish(page);
	}
}

static void add_ports(struct page *page)
{
	for (int p = 0; p < page->graph->ports.count; p++) {
		const struct port *port = &page->graph->ports.at[p];
		const char *label = port_label(page->text.arena, page->graph, port->end);
		const char *guid = tags_get_or(port->tags, "guid", "");
		const char *own = page->graph->nodes.at[port->end.node].name + strlen("H-");
		size_t same = 0;

		if (!*guid && strtol(label, NULL, 10) == port->end.port && !strchr(label, '/'))
			continue;
		while (guid[same] && guid[same] == own[same])
			same++;
		start(page);
		add_int(page, port->end.node);
		add_int(page, port->end.port);
		add_string(page,
			   strcmp(label, arena_printf(page->text.arena, "%d", port->end.port)) == 0
				   ? ""
				   : label);
		add_string(page, guid + same);
		finish(page);
	}
}

static const char *rate_words(struct arena *arena, const char *tags)
{
	const char *gbps = tags_get(tags, "gbps"), *width = tags_get(tags, "width"),
		   *speed = tags_get(tags, "speed");

	if (gbps && width && speed)
		return arena_printf(arena, "%s Gb/s (%sx%s)", gbps, width, speed);
	return gbps ? arena_printf(arena, "%s Gb/s", gbps) : "";
}

/* Then the rates that they refer to. */
static void add_cables(struct page *page)
{
	struct names rates = {.arena = page->text.arena};

	for (int i = 0; i < page->graph->links.count; i++) {
		const struct link *link = &page->graph->links.at[i];
		int row[] = {link->a.node, link->a.port, link->b.node, link->b.port,
			     names_add(&rates, rate_words(rates.arena, link->tags))};

		add_ints(page, (struct ints){row, COUNT_OF(row)});
	}
	finish(page);
	text_add(&page->text, "\n\"rates\":[");
	for (int i = 0; i < rates.count; i++)
		add_string(page, rates.at[i]);
}

static void add_findings(struct page *page)
{
	for (int i = 0; i < page->findings.count; i++) {
		const struct lint_finding *finding = &page->findings.at[i];

		start(page);
		add_string(page, lint_severity_name(finding->severity));
		add_string(page, finding->check->code);
		add_string(page, finding->message);
		add_ints(page, finding->nodes);
		add_ints(page, finding->links);
		add_ints(page, finding->remaining);
		add_ints(page, finding->hosts);
		add_ints(page, finding->drain);
		finish(page);
	}
}

static void add_networks(struct page *page)
{
	for (int i = 0; i < page->summary->network_count; i++) {
		const struct network_figures *network = &page->summary->networks[i];

		start(page);
		add_string(page, network->type);
		add_int(page, network->hosts.count);
		add_int(page, network->cables);
		text_printf(&page->text, "%.3g,%.0f,", network->oversubscription,
			    network->counts_cables ? 0 : network->bisection);
		add_int(page, network->bisection_is_exact);
		finish(page);
	}
}

static void add_summary(struct page *page)
{
	char *bytes = NULL, *rest;
	size_t length;
	FILE *file = open_memstream(&bytes, &length);

	if (!file)
		return;
	summary_write_text(page->summary, false, file);
	if (fclose(file) == 0)
		for (char *line = strtok_r(bytes, "\n", &rest); line;
		     line = strtok_r(NULL, "\n", &rest))
			add_string(page, line);
	free(bytes);
}

static void add_data(struct page *page)
{
	static const struct {
		const char *key;
		void (*add)(struct page *page);
	} tables[] = {
		{"groups", add_groups},	    {"hosts", add_hosts},     {"devices", add_devices},
		{"ports", add_ports},	    {"cables", add_cables},   {"findings", add_findings},
		{"networks", add_networks}, {"summary", add_summary},
	};

	text_add_char(&page->text, '{');
	for (int i = 0; i < COUNT_OF(tables); i++) {
		text_printf(&page->text, "\n\"%s\":[", tables[i].key);
		tables[i].add(page);
		finish(page);
	}
	text_add(&page->text, "\n\"version\":\"" TOPOPIPE_VERSION "\"}");
}

/* Adds the markup up to `mark`, and returns what follows that. */
static const char *add_until(struct page *page, const char *markup, const char *mark)
{
	const char *end = strstr(markup, mark);

	text_add_bytes(&page->text, markup, (size_t)(end - markup));
	return end + strlen(mark);
}

void export_html(const struct tree *tree, const struct summary *summary,
		 struct lint_findings findings, FILE *file)
{
	struct arena scratch = {0};
	struct page page = {tree->graph, tree,	     summary,	 findings,
			    file,	 {&scratch}, {&scratch}, {&scratch}};
	const char *markup = add_until(&page, (const char *)page_markup, "/* style */");

	text_add(&page.text, (const char *)page_style);
	markup = add_until(&page, markup, "/* data */");
	add_data(&page);
	markup = add_until(&page, markup, "/* script */");
	text_add(&page.text, (const char *)page_script);
	text_add(&page.text, markup);
	output_text(file, &page.text);
	arena_free(&scratch);
}
