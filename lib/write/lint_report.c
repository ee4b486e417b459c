#include "write/lint_report.h"

#include "base/hostlist.h"
#include "base/output.h"

/* Enough to show a pattern, and all codes still fit a screen or two. */
enum { SHOWN_OF_A_CODE = 5 };

static void add_line(struct text *text, const struct lint_finding *finding, const char *message)
{
	text_printf(text, "%s\t%s\t", lint_severity_name(finding->severity),
		    lint_code_names[finding->code]);
	text_add_escaped(text, message);
	text_add_char(text, '\n');
}

void lint_write_text(struct lint_findings findings, bool all, FILE *file)
{
	struct arena scratch = {0};
	struct text text = {.arena = &scratch};

	for (int first = 0, end = 0; first < findings.count; first = end) {
		while (end < findings.count && findings.at[end].code == findings.at[first].code)
			end++;

		int shown =
			all || end - first <= SHOWN_OF_A_CODE + 1 ? end - first : SHOWN_OF_A_CODE;

		for (int i = first; i < first + shown; i++) {
			add_line(&text, &findings.at[i], findings.at[i].message);
			output_text_if_full(file, &text);
		}
		if (first + shown < end)
			add_line(&text, &findings.at[first],
				 arena_printf(&scratch, "and %d more, %d in all; --all lists them",
					      end - first - shown, end - first));
	}
	output_text(file, &text);
	arena_free(&scratch);
}

static void add_names(struct text *text, const char *key, const struct entities *entities,
		      struct ints which)
{
	text_printf(text, ", \"%s\": [", key);
	for (int i = 0; i < which.count; i++) {
		text_add(text, i > 0 ? ", " : "");
		text_add_json(text, entities->at[which.at[i]].name);
	}
	text_add_char(text, ']');
}

static void add_links(struct text *text, const struct graph *graph, struct ints links)
{
	text_add(text, ", \"links\": [");
	for (int i = 0; i < links.count; i++) {
		const struct link *link = &graph->links.at[links.at[i]];

		text_printf(text, "%s{\"a\": {\"id\": ", i > 0 ? ", " : "");
		text_add_json(text, graph->nodes.at[link->a.node].name);
		text_printf(text, ", \"port\": %d}, \"b\": {\"id\": ", link->a.port);
		text_add_json(text, graph->nodes.at[link->b.node].name);
		text_printf(text, ", \"port\": %d}}", link->b.port);
	}
	text_add_char(text, ']');
}

void lint_write_json(const struct graph *graph, struct lint_findings findings, FILE *file)
{
	struct arena scratch = {0};
	struct text text = {.arena = &scratch};

	text_add(&text, "{\"findings\": [");
	for (int i = 0; i < findings.count; i++) {
		const struct lint_finding *finding = &findings.at[i];

		text_printf(&text, "%s\n{\"severity\": \"%s\", \"code\": \"%s\", \"message\": ",
			    i > 0 ? "," : "", lint_severity_name(finding->severity),
			    lint_code_names[finding->code]);
		text_add_json(&text, finding->message);
		add_names(&text, "hosts", &graph->hosts, finding->hosts);
		add_names(&text, "nodes", &graph->nodes, finding->nodes);
		add_links(&text, graph, finding->links);
		text_add_char(&text, '}');
		output_text_if_full(file, &text);
	}
	text_add(&text, "]}\n");
	output_text(file, &text);
	arena_free(&scratch);
}

void lint_write_hosts(const struct graph *graph, struct lint_findings findings, FILE *file)
{
	struct arena scratch = {0};
	struct ints hosts = {0};

	for (int i = 0; i < findings.count && findings.at[i].severity != LINT_NOTE; i++)
		for (int k = 0; k < findings.at[i].hosts.count; k++)
			if (is_host_name(graph->hosts.at[findings.at[i].hosts.at[k]].name))
				ints_add(&scratch, &hosts, findings.at[i].hosts.at[k]);
	ints_sort_unique(&hosts);
	if (hosts.count > 0)
		fprintf(file, "%s\n",
			hostlist_string(&scratch, entities_names(&scratch, &graph->hosts, hosts)));
	arena_free(&scratch);
}
