/* plan_tell_doubts(): what was taken on trust when a plan was held against a scan. */
#include "base/hostlist.h"
#include "graph/port_words.h"
#include "lint/plan.h"
#include "same/labels.h"

static void warn_of_dates(const struct side *plan, struct report *report)
{
	for (int plug = 0; plug < 2 * plan->graph->links.count; plug++) {
		const char *label = port_own_name(plan->graph, plug_end(plan, plug));

		if (label && label_is_date(label))
			report_warn(report, "ports of the plan that a spreadsheet took for dates",
				    "they count as unknown; format the column as text, and type "
				    "them again",
				    "%.80s \"%.40s\"",
				    node_label(report->arena, plug_node(plan, plug)), label);
	}
}

static void note_unknown_ports(const struct side *plan, struct report *report)
{
	const struct side *scan = plan->other;
	struct arena scratch = {0};
	struct strings switches = {0};
	int first = NONE;

	for (int plug = 0; plug < 2 * plan->graph->links.count; plug++) {
		if (plan->ports[plug].paired == PAIRED_BY_LABEL ||
		    plug_node(plan, plug)->kind != KIND_SWITCH)
			continue;
		first = first == NONE ? plug : first;
		strings_add(&scratch, &switches, node_label(&scratch, plug_node(plan, plug)));
	}
	strings_sort_unique(&switches);
	if (first != NONE)
		report_note(report,
			    "the plan and the scan name ports in different ways on %s, such as "
			    "\"%.40s\" and "
			    "\"%.40s\"; there, a cable on the right switch but the wrong port may "
			    "not be found",
			    hostlist_brief(&scratch, switches),
			    port_label(&scratch, plan->graph, plug_end(plan, first)),
			    port_label(&scratch, scan->graph,
				       plug_end(scan, plan->match[THING_PLUG][first])));
	arena_free(&scratch);
}

static void note_other_names(const struct side *plan, struct report *report)
{
	struct arena scratch = {0};
	struct text list = {.arena = &scratch};
	struct ints switches = plan->known_by_cables;

	for (int i = 0; i < min_int(switches.count, REPORT_EXAMPLES); i++)
		text_printf(&list, "%s%.80s is %.100s", i > 0 ? ", " : "",
			    node_label(&scratch, &plan->graph->nodes.at[switches.at[i]]),
			    node_title(&scratch,
				       &plan->other->graph->nodes
						.at[plan->match[THING_NODE][switches.at[i]]]));
	if (switches.count > 0)
		report_note(report,
			    "planned switches that the scan has under another name, to judge by "
			    "their cables (%d): %s%s",
			    switches.count, text_string(&list),
			    switches.count > REPORT_EXAMPLES ? ", ..." : "");
	arena_free(&scratch);
}

void plan_tell_doubts(const struct plan_comparison *plan, struct report *report)
{
	warn_of_dates(&plan->sides[PLANNED], report);
	note_other_names(&plan->sides[PLANNED], report);
	note_unknown_ports(&plan->sides[PLANNED], report);
	if (plan->kinds == 0)
		report_error(report,
			     "the scan shows none of the plan's cables; check that both are of the "
			     "same network, and that they call the hosts by the same names");
}
