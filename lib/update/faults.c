#include "update/faults.h"

#include "edit/recall.h"
#include "graph/cabling.h"

static const char *node_word(const struct graph *graph, int node)
{
	return escaped(graph->arena, graph->nodes.at[node].name);
}

static const char *cable_word(const struct graph *graph, const struct link *link)
{
	return arena_printf(graph->arena, "%s:%d", node_word(graph, link->a.node), link->a.port);
}

static struct fault fault_of(const struct graph *graph, const struct lint_finding *finding)
{
	struct arena *arena = graph->arena;
	struct text parts = {.arena = arena};

	for (int i = 0; i < finding->nodes.count; i++)
		text_printf(&parts, "%s ", node_word(graph, finding->nodes.at[i]));
	for (int i = 0; i < finding->links.count; i++)
		text_printf(&parts, "%s ",
			    cable_word(graph, &graph->links.at[finding->links.at[i]]));
	return (struct fault){escaped(arena, finding->identity), text_string(&parts), finding->key,
			      arena_printf(arena, "%s: %s", finding->check->code,
					   escaped(arena, finding->message))};
}

/* A finding of growth takes the place of the one about the same counters' totals. */
static void add_findings(struct faults *faults, struct names *identities,
			 const struct lint_findings *findings, bool of_growth)
{
	const struct graph *graph = findings->graph;

	for (int i = 0; i < findings->count; i++) {
		const struct lint_finding *finding = &findings->at[i];
		struct fault fault = fault_of(graph, finding);
		int known = of_growth ? names_find(identities, fault.identity) : NONE;

		fault.has_grown = of_growth;
		if ((of_growth && !finding->is_growth) ||
		    (known == NONE && finding->severity == LINT_NOTE))
			continue;
		if (known == NONE &&
		    (known = names_add(identities, fault.identity)) < faults->count)
			continue;
		faults->count = identities->count;
		faults->at = arena_grow(graph->arena, faults->at, faults->count, sizeof fault);
		faults->at[known] = fault;
	}
	for (int i = 0; i < findings->accepted_count; i++)
		names_add(&faults->accepted, escaped(graph->arena, findings->accepted[i].identity));
}

/* Growth within the limits is no finding, but counts for a counter that is at fault already. */
static void mark_growth(struct faults *faults, const struct names *identities,
			const struct lint_findings *totals, const struct lint_findings *growth)
{
	const struct graph *graph = totals->graph;
	const struct cabling *cabling = cabling_create(graph->arena, graph);
	bool *has_grown = arena_alloc(graph->arena, graph->links.count, sizeof *has_grown);

	for (int i = 0; i < totals->counter_count; i++) {
		const struct link *link = cabling_link_at(cabling, totals->counters[i].end);

		if (link && totals->counters[i].is_fault && growth->counters[i].growth > 0)
			has_grown[link - graph->links.at] = true;
	}
	for (int i = 0; i < totals->count; i++) {
		const struct lint_finding *finding = &totals->at[i];
		int fault = names_find(identities, escaped(graph->arena, finding->identity));

		for (int k = 0; k < finding->links.count && finding->is_growth && fault != NONE;
		     k++)
			faults->at[fault].has_grown |= has_grown[finding->links.at[k]];
	}
}

void faults_find(struct faults *faults, const struct graph *scan, const struct graph *known,
		 struct lint_options options)
{
	struct lint_findings findings = graph_lint_with(scan->arena, scan, options);
	struct names identities = {.arena = scan->arena};

	faults->accepted.arena = scan->arena;
	add_findings(faults, &identities, &findings, false);
	if (!known || findings.counter_count == 0)
		return;
	options.counted = known;
	options.report = NULL;

	struct lint_findings growth = graph_lint_with(scan->arena, scan, options);

	mark_growth(faults, &identities, &findings, &growth);
	add_findings(faults, &identities, &growth, true);
}

/* The record of a line; its identity is NULL where the line is none. */
static struct fault read_record(struct arena *arena, const char *line)
{
	const char *fields[4] = {0};
	int count = 0;

	for (const char *at = line; at && count < COUNT_OF(fields); at = strchr(at, '\t')) {
		at += count > 0;
		fields[count++] = arena_copy(arena, at, strcspn(at, "\t"));
	}
	if (count < COUNT_OF(fields) - 1)
		return (struct fault){0};
	return (struct fault){fields[0], fields[1], fields[3] ? fields[2] : NULL,
			      fields[count - 1]};
}

static struct names silent_words(const struct graph *graph)
{
	struct names words = {.arena = graph->arena};

	for (int n = 0; n < graph->nodes.count; n++)
		if (is_silent(graph->nodes.at[n].tags))
			names_add(&words, node_word(graph, n));
	for (int i = 0; i < graph->links.count; i++) {
		const struct link *link = &graph->links.at[i];

		if (is_silent(link->tags) || is_silent(graph->nodes.at[link->a.node].tags) ||
		    is_silent(graph->nodes.at[link->b.node].tags))
			names_add(&words, cable_word(graph, link));
	}
	return words;
}

static bool is_hidden(const char *parts, const struct names *silent)
{
	for (size_t length; parts[length = strcspn(parts, " ")] == ' '; parts += length + 1)
		if (names_find(silent, arena_copy(silent->arena, parts, length)) != NONE)
			return true;
	return false;
}

/* `told` has the key of each fault that was told, or its identity where it had no key. */
static void sort_tonights(struct faults *faults, const struct names *told)
{
	struct arena *arena = told->arena;

	for (int i = 0; i < faults->count; i++) {
		const struct fault *fault = &faults->at[i];
		bool is_fresh = names_find(told, fault->key) == NONE &&
				names_find(told, fault->identity) == NONE;

		strings_add(arena, &faults->records,
			    arena_printf(arena, "%s\t%s\t%s\t%s", fault->identity, fault->parts,
					 fault->key, fault->words));
		if (is_fresh || fault->has_grown)
			strings_add(arena, is_fresh ? &faults->fresh : &faults->growing,
				    arena_printf(arena, "%s [%s]", fault->words, fault->key));
	}
}

void faults_compare(struct faults *faults, struct content told, const struct graph *recalled)
{
	struct arena *arena = recalled->arena;
	struct strings lines = content_lines(arena, told);
	struct names today = {.arena = arena}, keys = {.arena = arena};
	struct names silent = silent_words(recalled);

	for (int i = 0; i < faults->count; i++)
		names_add(&today, faults->at[i].identity);
	for (int i = 0; i < lines.count; i++) {
		struct fault old = read_record(arena, lines.at[i]);

		if (!old.identity)
			continue;
		names_add(&keys, old.key ? old.key : old.identity);
		if (names_find(&today, old.identity) != NONE ||
		    names_find(&faults->accepted, old.identity) != NONE)
			continue;
		if (is_hidden(old.parts, &silent))
			strings_add(arena, &faults->records, lines.at[i]);
		else
			strings_add(arena, &faults->mended, old.words);
	}
	sort_tonights(faults, &keys);
}
