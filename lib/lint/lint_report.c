#include "lint/lint_report.h"

#include "base/hostlist.h"
#include "base/output.h"
#include "graph/graph_json.h"

/* Enough to show a pattern, and all codes still fit a screen or two. */
enum { SHOWN_OF_A_CODE = 5 };

static void add_line(struct text *text, const struct lint_finding *finding, const char *message)
{
	text_printf(text, "%s\t%s\t", lint_severity_name(finding->severity), finding->check->code);
	text_add_escaped(text, message);
	text_add_char(text, '\n');
}

void lint_write_text(struct lint_findings findings, bool all, FILE *file)
{
	struct arena scratch = {0};
	struct text text = {.arena = &scratch};

	for (int first = 0, end = 0; first < findings.count; first = end) {
		while (end < findings.count && findings.at[end].check == findings.at[first].check &&
		       findings.at[end].severity == findings.at[first].severity)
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

static void add_hosts(struct json *json, const char *key, const struct graph *graph,
		      struct ints hosts, struct strings absent)
{
	json_array(json, key);
	for (int i = 0; i < hosts.count; i++)
		json_string(json, NULL, graph->hosts.at[hosts.at[i]].name);
	for (int i = 0; i < absent.count; i++)
		json_string(json, NULL, absent.at[i]);
	json_close(json);
}

void lint_write_json(const struct graph *graph, struct lint_findings findings, FILE *file)
{
	struct json json;

	json_start(&json, file, "graph-lint/1");
	json_array(&json, "findings");
	for (int i = 0; i < findings.count; i++) {
		const struct lint_finding *finding = &findings.at[i];

		json_object(&json, NULL);
		json_string(&json, "severity", lint_severity_name(finding->severity));
		json_string(&json, "code", finding->check->code);
		json_string(&json, "message", finding->message);
		json_string(&json, "identity", finding->identity);
		add_hosts(&json, "hosts", graph,
			  finding->slowed.count > 0 ? finding->slowed : finding->hosts,
			  finding->absent);
		add_hosts(&json, "drain", graph, finding->drain, finding->absent);
		json_strings(&json, "nodes",
			     entities_names(&json.scratch, &graph->nodes, finding->nodes));
		json_array(&json, "links");
		for (int k = 0; k < finding->links.count; k++)
			json_link(&json, graph, &graph->links.at[finding->links.at[k]]);
		json_close(&json);
		json_close(&json);
	}
	json_finish(&json);
}

void lint_write_hosts(const struct graph *graph, struct lint_findings findings, bool drain,
		      FILE *file)
{
	struct arena scratch = {0};
	struct strings names = {0};
	bool *listed = arena_alloc(&scratch, graph->hosts.count, sizeof *listed);

	for (int i = 0; i < findings.count && findings.at[i].severity != LINT_NOTE; i++) {
		const struct lint_finding *finding = &findings.at[i];
		struct ints hosts = drain ? finding->drain : finding->hosts;

		for (int k = 0; k < hosts.count; k++)
			listed[hosts.at[k]] = true;
		for (int k = 0; k < finding->absent.count; k++)
			if (is_host_name(finding->absent.at[k]))
				strings_add(&scratch, &names, finding->absent.at[k]);
	}
	for (int host = 0; host < graph->hosts.count; host++)
		if (listed[host] && is_host_name(graph->hosts.at[host].name))
			strings_add(&scratch, &names, graph->hosts.at[host].name);
	strings_sort_unique(&names);
	if (names.count > 0)
		fprintf(file, "%s\n", hostlist_string(&scratch, names));
	arena_free(&scratch);
}
