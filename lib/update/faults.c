#include "update/faults.h"

#include "edit/recall.h"
#include "lint/lint.h"

static const char *node_word(const struct graph *graph, int node)
{
	return escaped(graph->arena, graph->nodes.at[node].name);
}

static const char *cable_word(const struct graph *graph, const struct link *link)
{
	return arena_printf(graph->arena, "%s:%d", node_word(graph, link->a.node), link->a.port);
}

static const char *record_of(const struct graph *graph, const struct lint_finding *finding)
{
	struct text text = {.arena = graph->arena};

	text_add_escaped(&text, finding->identity);
	text_add_char(&text, '\t');
	for (int i = 0; i < finding->nodes.count; i++)
		text_printf(&text, "%s ", node_word(graph, finding->nodes.at[i]));
	for (int i = 0; i < finding->links.count; i++)
		text_printf(&text, "%s ",
			    cable_word(graph, &graph->links.at[finding->links.at[i]]));
	text_printf(&text, "\t%s: ", finding->check->code);
	text_add_escaped(&text, finding->message);
	return text_string(&text);
}

void faults_find(struct faults *faults, const struct graph *scan)
{
	struct lint_findings findings = graph_lint(scan->arena, scan);

	for (int i = 0; i < findings.count; i++)
		if (findings.at[i].severity != LINT_NOTE)
			strings_add(scan->arena, &faults->records,
				    record_of(scan, &findings.at[i]));
}

static const char *identity_of(struct arena *arena, const char *record)
{
	return arena_copy(arena, record, strcspn(record, "\t"));
}

static struct names identities(struct arena *arena, struct strings records)
{
	struct names names = {.arena = arena};

	for (int i = 0; i < records.count; i++)
		names_add(&names, identity_of(arena, records.at[i]));
	return names;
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

/* `at` is the second field of a record. */
static bool is_hidden(const char *at, const struct names *silent)
{
	for (size_t length; at[length = strcspn(at, " \t")] == ' '; at += length + 1)
		if (names_find(silent, arena_copy(silent->arena, at, length)) != NONE)
			return true;
	return false;
}

void faults_compare(struct faults *faults, struct content told, const struct graph *recalled)
{
	struct arena *arena = recalled->arena;
	struct strings old = content_lines(arena, told);
	struct names before = identities(arena, old), today = identities(arena, faults->records);
	struct names silent = silent_words(recalled);

	for (int i = 0; i < faults->records.count; i++)
		if (names_find(&before, identity_of(arena, faults->records.at[i])) == NONE)
			strings_add(arena, &faults->fresh,
				    strrchr(faults->records.at[i], '\t') + 1);
	for (int i = 0; i < old.count; i++) {
		const char *parts = strchr(old.at[i], '\t');

		if (!parts || names_find(&today, identity_of(arena, old.at[i])) != NONE)
			continue;
		if (is_hidden(parts + 1, &silent))
			strings_add(arena, &faults->records, old.at[i]);
		else
			strings_add(arena, &faults->mended, strrchr(parts, '\t') + 1);
	}
}
