/* lint_write_work_order() */
#include "base/guid_map.h"
#include "base/hostlist.h"
#include "base/output.h"
#include "base/parse.h"
#include "graph/cabling.h"
#include "lint/lint_report.h"

#define PLAN_PREFIX "plan_"

/* The end to walk to, the cable's other end, and where it should go. */
enum { HERE, OTHER, TO, END_COUNT };

static const char *const end_prefixes[END_COUNT] = {"", "other_", "to_"};

/* Rows are in the order of these tags of the end to walk to, then of its device and port. */
static const char *const walking_tags[] = {"plan_room", "plan_row", "plan_rack", "plan_unit"};

enum { WALKING_KEYS = COUNT_OF(walking_tags) + 2 };

struct work_row {
	const struct lint_repair *repair;
	const struct lint_finding *finding;
	const char *codes, *keys, *problem; /* of all findings on this cable */
	struct lint_end ends[END_COUNT];
	const char *place[WALKING_KEYS];
};

struct work_order {
	struct arena *arena;
	const struct lint_findings *findings;
	struct work_row *rows;
	int count;
	struct guid_map row_of_cable;
	struct strings end_tags, cable_tags; /* the plan's own columns */
	struct text text;
};

static bool is_switch(const struct lint_findings *findings, struct lint_end end)
{
	if (end.scanned.node != NONE)
		return findings->graph->nodes.at[end.scanned.node].kind == KIND_SWITCH;
	return end.planned.node != NONE &&
	       findings->plan->nodes.at[end.planned.node].kind == KIND_SWITCH;
}

/* The work is at the end that moves, or else at the switch, where many cables meet. */
static void place_row(const struct work_order *order, struct work_row *row)
{
	const struct lint_findings *findings = order->findings;
	const struct lint_repair *repair = row->repair;
	struct lint_end far = repair->action == ACTION_CONNECT ? repair->to : repair->b;
	bool turn = repair->action == ACTION_MOVE ||
		    (!is_switch(findings, repair->a) && is_switch(findings, far));
	int count = 0;

	row->ends[HERE] = turn ? far : repair->a;
	row->ends[OTHER] = turn ? repair->a : far;
	row->ends[TO] = repair->action == ACTION_CONNECT ? row->ends[OTHER] : repair->to;
	for (; count < COUNT_OF(walking_tags); count++)
		row->place[count] = lint_end_tag(findings, row->ends[HERE], walking_tags[count]);
	row->place[count++] = lint_end_device(order->arena, findings, row->ends[HERE]);
	row->place[count] = lint_end_port(order->arena, findings, row->ends[HERE]);
}

static int in_walking_order(const void *rows, int first, int second)
{
	const struct work_row *a = (const struct work_row *)rows + first;
	const struct work_row *b = (const struct work_row *)rows + second;

	for (int i = 0; i < WALKING_KEYS; i++) {
		int order = a->place[i] && b->place[i] ? natural_compare(a->place[i], b->place[i])
						       : !a->place[i] - !b->place[i];

		if (order != 0)
			return order;
	}
	return 0;
}

/*
 * The row that already has this cable, or else `order->count`. A cable to connect is another one
 * than that which is in its port now, but the same as that of an empty port with errors.
 */
static int row_of(struct work_order *order, const struct lint_repair *repair)
{
	const struct end ends[] = {repair->a.scanned, repair->to.scanned};
	int row = order->count;

	if (repair->link != NONE)
		return guid_map_add(&order->row_of_cable, 1ULL << 63 | (uint64_t)repair->link, row);
	if (repair->planned_link != NONE)
		row = guid_map_add(&order->row_of_cable,
				   1ULL << 62 | (uint64_t)repair->planned_link, row);
	for (int i = 0; i < COUNT_OF(ends); i++) {
		if (ends[i].node == NONE || ends[i].port == NONE)
			continue;

		int first =
			guid_map_add(&order->row_of_cable,
				     (uint64_t)ends[i].node << 32 | (uint64_t)ends[i].port, row);

		if (first < order->count && (repair->action == ACTION_CHECK ||
					     order->rows[first].repair->action == ACTION_CHECK))
			row = first;
	}
	return row;
}

static void add_row(struct work_order *order, const struct lint_finding *finding,
		    const struct lint_repair *repair)
{
	/* The message of a finding on many devices is about all of them, and not about this cable.
	 */
	bool is_local = finding->repairs.count == 1 || finding->nodes.count == 1;
	const char *problem = is_local ? finding->message : finding->check->title;
	int index = row_of(order, repair);

	if (index == order->count) {
		order->rows =
			arena_grow(order->arena, order->rows, ++order->count, sizeof *order->rows);
		order->rows[index] = (struct work_row){repair, finding, finding->check->code,
						       finding->key, problem};
		return;
	}

	struct work_row *row = &order->rows[index];

	if (row->repair->action == ACTION_CHECK && repair->action != ACTION_CHECK)
		row->repair = repair;
	if (row->finding == finding)
		return;
	row->finding = finding;
	row->codes = arena_printf(order->arena, "%s %s", row->codes, finding->check->code);
	row->keys = arena_printf(order->arena, "%s %s", row->keys, finding->key);
	row->problem = arena_printf(order->arena, "%s | %s", row->problem, problem);
}

static void add_plan_tags(struct names *keys, struct text *key, const char *tags)
{
	for (const char *tag = tags; *tag; tag = tag_next(tag)) {
		if (strncmp(tag, PLAN_PREFIX, strlen(PLAN_PREFIX)) != 0)
			continue;
		key->length = 0;
		text_add_bytes(key, tag, tag_key_length(tag));
		names_add(keys, text_string(key));
	}
}

/* They come from the whole plan, so that each day's work order has the same columns. */
static void find_plan_columns(struct work_order *order)
{
	const struct graph *plan =
		order->findings->plan ? order->findings->plan : order->findings->graph;
	struct names of_ends = {.arena = order->arena}, of_cables = {.arena = order->arena};
	struct text key = {.arena = order->arena};

	for (int i = 0; i < plan->ports.count; i++)
		add_plan_tags(&of_ends, &key, plan->ports.at[i].tags);
	for (int i = 0; i < plan->links.count; i++)
		add_plan_tags(&of_cables, &key, plan->links.at[i].tags);
	order->end_tags = (struct strings){of_ends.at, of_ends.count};
	order->cable_tags = (struct strings){of_cables.at, of_cables.count};
	strings_sort_unique(&order->end_tags);
	strings_sort_unique(&order->cable_tags);
}

/* A spreadsheet keeps 15 digits of a number. */
enum { MOST_EXACT_DIGITS = 15 };

static bool starts_with_month(const char *at)
{
	static const char *const months[] = {"jan", "feb", "mar", "apr", "may", "jun",
					     "jul", "aug", "sep", "oct", "nov", "dec"};

	for (int i = 0; i < COUNT_OF(months); i++)
		if (take(&at, months[i]))
			return !at[strspn(at, "0123456789-/ ")];
	return false;
}

/* Whether a spreadsheet would take it for a number or a date, and change it: 007, 1/4, 12E3, MAR1.
 */
static bool would_be_changed(const char *value)
{
	size_t digits = strspn(value, "0123456789");

	if (digits == 0)
		return starts_with_month(value);
	if (!value[digits])
		return (digits > 1 && *value == '0') || digits > MOST_EXACT_DIGITS;
	return !value[strspn(value, "0123456789-+/:.,Ee% ")] ||
	       starts_with_month(value + digits + strspn(value + digits, "-/"));
}

static void add_cell(struct work_order *order, struct arena *scratch, const char *value)
{
	if (value && would_be_changed(value))
		value = arena_printf(scratch, "'%s", value);
	text_add_csv(&order->text, value ? value : "");
	text_add_char(&order->text, ',');
}

static void end_line(struct work_order *order, FILE *file)
{
	order->text.bytes[order->text.length - 1] = '\n';
	output_text_if_full(file, &order->text);
}

static void write_heading(struct work_order *order, FILE *file)
{
	struct text *text = &order->text;

	text_add(text, "action,device,port,other_device,other_port,to_device,to_port,hosts,"
		       "instruction,code,problem,key,id,other_id,to_id,");
	for (int i = 0; i < order->cable_tags.count; i++)
		text_printf(text, "%s,", order->cable_tags.at[i]);
	for (int end = HERE; end < END_COUNT; end++)
		for (int i = 0; i < order->end_tags.count; i++)
			text_printf(text, "%s%s,", end_prefixes[end],
				    order->end_tags.at[i] + strlen(PLAN_PREFIX));
	end_line(order, file);
}

static const char *affected_hosts(struct arena *arena, const struct lint_findings *findings,
				  const struct lint_repair *repair)
{
	struct strings names = entities_names(arena, &findings->graph->hosts, repair->hosts);
	struct end planned = repair->a.planned;

	if (names.count == 0 && planned.node != NONE &&
	    findings->plan->nodes.at[planned.node].host != NONE)
		return lint_end_device(arena, findings, repair->a); /* it is absent */
	strings_sort_unique(&names);
	return hostlist_string(arena, names);
}

static const char *id_of(const struct lint_findings *findings, struct lint_end end)
{
	const struct entity *node =
		end.scanned.node == NONE ? NULL : &findings->graph->nodes.at[end.scanned.node];

	return node && node_has_guid(node) ? node->name : NULL;
}

static void write_row(struct work_order *order, const struct work_row *row, FILE *file)
{
	const struct lint_findings *findings = order->findings;
	const char *cable_tags = lint_repair_tags(findings, row->repair);
	struct arena scratch = {0};

	add_cell(order, &scratch, lint_action_name(row->repair->action));
	for (int end = HERE; end < END_COUNT; end++) {
		add_cell(order, &scratch, lint_end_device(&scratch, findings, row->ends[end]));
		add_cell(order, &scratch, lint_end_port(&scratch, findings, row->ends[end]));
	}
	add_cell(order, &scratch, affected_hosts(&scratch, findings, row->repair));
	add_cell(order, &scratch, lint_repair_words(&scratch, findings, row->repair));
	add_cell(order, &scratch, row->codes);
	add_cell(order, &scratch, row->problem);
	add_cell(order, &scratch, row->keys);
	for (int end = HERE; end < END_COUNT; end++)
		add_cell(order, &scratch, id_of(findings, row->ends[end]));
	for (int i = 0; i < order->cable_tags.count; i++)
		add_cell(order, &scratch, tags_get(cable_tags, order->cable_tags.at[i]));
	for (int end = HERE; end < END_COUNT; end++)
		for (int i = 0; i < order->end_tags.count; i++)
			add_cell(order, &scratch,
				 lint_end_tag(findings, row->ends[end], order->end_tags.at[i]));
	end_line(order, file);
	arena_free(&scratch);
}

void lint_write_work_order(struct lint_findings findings, FILE *file, struct report *report)
{
	struct arena arena = {0};
	struct work_order order = {&arena, &findings, .row_of_cable.arena = &arena,
				   .text.arena = &arena};
	int without = 0;

	for (int i = 0; i < findings.count && findings.at[i].severity != LINT_NOTE; i++) {
		const struct lint_finding *finding = &findings.at[i];

		without += finding->repairs.count == 0;
		for (int k = 0; k < finding->repairs.count; k++)
			add_row(&order, finding, &finding->repairs.at[k]);
	}
	for (int i = 0; i < order.count; i++)
		place_row(&order, &order.rows[i]);

	int *sorted = ints_sequence(&arena, order.count);

	ints_sort(sorted, order.count, in_walking_order, order.rows);
	find_plan_columns(&order);
	write_heading(&order, file);
	for (int i = 0; i < order.count; i++)
		write_row(&order, &order.rows[sorted[i]], file);
	output_text(file, &order.text);
	if (without > 0)
		report_note(report,
			    "findings that need no work on a cable, and so have no row: %d; run "
			    "graph-lint without --csv to see them",
			    without);
	arena_free(&arena);
}
