/* add_finding_rows() */
#include <inttypes.h>

#include "base/parse.h"
#include "export/html.h"
#include "graph/port_words.h"

/* The hosts below one uplink are mostly a few runs, and there may be thousands for each finding. */
static void add_runs(struct rows *rows, struct ints hosts)
{
	rows_open(rows);
	for (int first = 0, end = 0; first < hosts.count; first = end) {
		while (end < hosts.count && hosts.at[end] - hosts.at[first] == end - first)
			end++;
		rows_int(rows, hosts.at[first]);
		rows_int(rows, end - first);
	}
	rows_close(rows);
}

static void add_end(struct rows *rows, const struct lint_findings *findings, struct lint_end end)
{
	static const char *const places[] = {"plan_room", "plan_row", "plan_rack", "plan_unit"};

	rows_open(rows);
	rows_int(rows, end.scanned.node);
	rows_int(rows, end.scanned.port);
	rows_string(rows, lint_end_device(rows->arena, findings, end));
	rows_string(rows, lint_end_port(rows->arena, findings, end));
	rows_string(rows, end.planned.port == NONE
				  ? NULL
				  : port_label(rows->arena, findings->plan, end.planned));
	rows_open(rows);
	for (int i = 0; i < COUNT_OF(places); i++) {
		const char *value = lint_end_tag(findings, end, places[i]);

		if (value)
			rows_string(rows, arena_printf(rows->arena, "%s=%s",
						       places[i] + strlen("plan_"), value));
	}
	rows_close(rows);
	rows_close(rows);
}

static void add_plan_columns(struct rows *rows, const char *tags)
{
	rows_open(rows);
	for (const char *tag = tags; *tag; tag = tag_next(tag)) {
		const char *column = tag;

		if (take(&column, "plan_"))
			rows_string(rows, column);
	}
	rows_close(rows);
}

static void add_repair(struct rows *rows, const struct lint_findings *findings,
		       const struct lint_repair *repair)
{
	rows_open(rows);
	rows_string(rows, lint_action_name(repair->action));
	rows_string(rows, lint_repair_words(rows->arena, findings, repair));
	rows_int(rows, repair->link);
	add_end(rows, findings, repair->a);
	add_end(rows, findings, repair->b);
	add_end(rows, findings, repair->to);
	add_plan_columns(rows, lint_repair_tags(findings, repair));
	rows_close(rows);
}

static void add_finding(struct rows *rows, const struct lint_findings *findings,
			const struct lint_finding *finding)
{
	rows_open(rows);
	rows_int(rows, (int)(finding->check - lint_checks));
	rows_string(rows, lint_severity_name(finding->severity));
	rows_string(rows, finding->key);
	rows_string(rows, finding->message);
	rows_ints(rows, finding->nodes);
	rows_ints(rows, finding->links);
	rows_ints(rows, finding->remaining);
	rows_open(rows);
	for (int i = 0; i < finding->repairs.count; i++)
		add_repair(rows, findings, &finding->repairs.at[i]);
	rows_close(rows);
	add_runs(rows, finding->hosts);
	add_runs(rows, finding->slowed);
	add_runs(rows, finding->drain);
	rows_strings(rows, finding->absent);
	rows_open(rows);
	for (int i = 0; i < finding->empty_port_count; i++) {
		int row[] = {finding->empty_ports[i].node, finding->empty_ports[i].port};

		rows_ints(rows, (struct ints){row, COUNT_OF(row)});
	}
	rows_close(rows);
	rows_close(rows);
}

static void add_kinds(struct rows *rows)
{
	rows_open_member(rows, "kinds");
	for (const struct lint_check *check = lint_checks; check->code; check++) {
		const char *row[] = {check->code, check->title, check->advice,
				     lint_cause_title(check->cause)};

		rows_strings(rows, (struct strings){row, COUNT_OF(row)});
	}
	rows_close(rows);
}

static void add_accepted(struct rows *rows, const struct lint_findings *findings)
{
	rows_open_member(rows, "accepted");
	for (int i = 0; i < findings->accepted_count; i++) {
		const char *row[] = {findings->accepted[i].key, findings->accepted[i].message};

		rows_strings(rows, (struct strings){row, COUNT_OF(row)});
	}
	rows_close(rows);
	rows_open_member(rows, "staleKeys");
	for (int i = 0; i < findings->stale_keys.count; i++)
		rows_string(rows, findings->stale_keys.at[i]);
	rows_close(rows);
}

/* As a string, since a number in a browser has only 53 bits. */
static void add_wide_number(struct rows *rows, uint64_t number)
{
	rows_string(rows, arena_printf(rows->arena, "%" PRIu64, number));
}

static void add_counters(struct rows *rows, const struct lint_findings *findings)
{
	rows_open_member(rows, "counters");
	for (int i = 0; i < findings->counter_count; i++) {
		const struct lint_counter *counter = &findings->counters[i];

		rows_open(rows);
		rows_int(rows, counter->end.node);
		rows_int(rows, counter->end.port);
		rows_string(rows, counter->name);
		add_wide_number(rows, counter->value);
		add_wide_number(rows, counter->growth);
		if (counter->limit == LINT_NO_LIMIT)
			rows_string(rows, "");
		else
			add_wide_number(rows, counter->limit);
		rows_int(rows, counter->is_stuck);
		rows_int(rows, counter->is_fault);
		rows_close(rows);
	}
	rows_close(rows);
}

void add_finding_rows(struct rows *rows, const struct page_content *content)
{
	const struct lint_findings *findings = &content->findings;

	add_kinds(rows);
	rows_open_member(rows, "findings");
	for (int i = 0; i < findings->count; i++)
		add_finding(rows, findings, &findings->at[i]);
	rows_close(rows);
	add_accepted(rows, findings);
	add_counters(rows, findings);
}
