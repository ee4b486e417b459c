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

static bool is_among(const struct names *nodes, const char *name)
{
	return !nodes || names_find(nodes, name) != NONE;
}

/* `nodes` may be NULL; else it leaves out the hosts that are not among them. */
static void add_hosts(struct json *json, const char *key, const struct graph *graph,
		      struct ints hosts, struct strings absent, const struct names *nodes)
{
	json_open_array(json, key);
	for (int i = 0; i < hosts.count + absent.count; i++) {
		const char *name = i < hosts.count ? graph->hosts.at[hosts.at[i]].name
						   : absent.at[i - hosts.count];

		if (is_among(nodes, name))
			json_add_string(json, NULL, name);
	}
	json_close(json);
}

static void add_end(struct json *json, const char *key, const struct lint_findings *findings,
		    struct lint_end end)
{
	const char *device = lint_end_device(&json->scratch, findings, end);
	const char *port = lint_end_port(&json->scratch, findings, end);

	if (!*device)
		return;
	json_open_object(json, key);
	json_add_string(json, "name", device);
	json_add_string(json, "panel", *port ? port : NULL);
	json_add_string(
		json, "id",
		end.scanned.node == NONE ? NULL : findings->graph->nodes.at[end.scanned.node].name);
	json_add_count(json, "port", end.scanned.port);
	json_close(json);
}

static void add_repairs(struct json *json, const struct lint_findings *findings,
			const struct lint_finding *finding)
{
	json_open_array(json, "repairs");
	for (int i = 0; i < finding->repairs.count; i++) {
		const struct lint_repair *repair = &finding->repairs.at[i];

		json_open_object(json, NULL);
		json_add_string(json, "action", lint_action_name(repair->action));
		json_add_string(json, "instruction",
				lint_repair_words(&json->scratch, findings, repair));
		add_end(json, "a", findings, repair->a);
		add_end(json, "b", findings, repair->b);
		add_end(json, "to", findings, repair->to);
		json_close(json);
	}
	json_close(json);
}

void lint_write_json(struct lint_findings findings, FILE *file)
{
	const struct graph *graph = findings.graph;
	struct json json;

	json_start(&json, file, "graph-lint/1");
	json_open_array(&json, "findings");
	for (int i = 0; i < findings.count; i++) {
		const struct lint_finding *finding = &findings.at[i];

		json_open_object(&json, NULL);
		json_add_string(&json, "severity", lint_severity_name(finding->severity));
		json_add_string(&json, "code", finding->check->code);
		json_add_string(&json, "message", finding->message);
		json_add_string(&json, "identity", finding->identity);
		json_add_string(&json, "key", finding->key);
		json_add_string(&json, "cause", lint_cause_name(finding->check->cause));
		add_hosts(&json, "hosts", graph,
			  finding->slowed.count > 0 ? finding->slowed : finding->hosts,
			  finding->absent, NULL);
		add_hosts(&json, "drain", graph, finding->drain, finding->absent, findings.nodes);
		json_add_strings(&json, "nodes",
				 entities_names(&json.scratch, &graph->nodes, finding->nodes));
		json_open_array(&json, "links");
		for (int k = 0; k < finding->links.count; k++)
			json_link(&json, graph, &graph->links.at[finding->links.at[k]]);
		json_close(&json);
		add_repairs(&json, &findings, finding);
		json_close(&json);
	}
	json_close(&json);
	json_add_strings(&json, "stale_keys", findings.stale_keys);
	json_finish(&json);
}

void lint_write_hosts(struct lint_findings findings, bool drain, FILE *file, struct report *report)
{
	struct arena scratch = {0};
	struct names all = {.arena = &scratch};
	struct strings nodes = {0}, others = {0};

	for (int i = 0; i < findings.count && findings.at[i].severity != LINT_NOTE; i++) {
		const struct lint_finding *finding = &findings.at[i];
		struct ints hosts = drain ? finding->drain : finding->hosts;

		for (int k = 0; k < hosts.count; k++)
			names_add(&all, findings.graph->hosts.at[hosts.at[k]].name);
		for (int k = 0; k < finding->absent.count; k++)
			names_add(&all, finding->absent.at[k]);
	}
	for (int i = 0; i < all.count; i++)
		if (is_host_name(all.at[i]))
			strings_add(&scratch,
				    is_among(findings.nodes, all.at[i]) ? &nodes : &others,
				    all.at[i]);
	strings_sort_unique(&nodes);
	strings_sort_unique(&others);
	if (nodes.count > 0)
		fprintf(file, "%s\n", hostlist_string(&scratch, nodes));
	if (others.count > 0)
		report_note(report, "these hosts are left out, because --nodes lacks them: %s",
			    hostlist_brief(&scratch, others));
	arena_free(&scratch);
}
