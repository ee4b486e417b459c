/* Making a finding, and the words for the places in it. */
#include "base/hostlist.h"
#include "graph/port_words.h"
#include "lint/siblings.h"

struct lint_finding *lint_add(struct linter *linter, const char *format, ...)
{
	struct lint_findings *findings = &linter->findings;
	struct text message = {.arena = linter->arena};
	va_list arguments;

	va_start(arguments, format);
	text_vprintf(&message, format, arguments);
	va_end(arguments);
	findings->at =
		arena_grow(linter->arena, findings->at, ++findings->count, sizeof *findings->at);

	struct lint_finding *finding = &findings->at[findings->count - 1];

	*finding = (struct lint_finding){linter->check, linter->check->severity,
					 .message = text_string(&message), .extent = "",
					 .common = NONE};
	lint_identify(linter, finding, finding->message);
	return finding;
}

void lint_identify(struct linter *linter, struct lint_finding *finding, const char *place)
{
	finding->identity = arena_printf(linter->arena, "%s %s", finding->check->code, place);
	finding->key = finding->identity;
}

void lint_count_in_key(struct linter *linter, struct lint_finding *finding, int count)
{
	finding->key = arena_printf(linter->arena, "%s %d", finding->key, count);
}

void lint_share_cause(struct linter *linter, struct lint_finding *finding, const char *place,
		      int least, const char *format, ...)
{
	int known = linter->common_places.count;
	struct text words = {.arena = linter->arena};
	va_list arguments;

	finding->common =
		names_add(&linter->common_places,
			  arena_printf(linter->arena, "%s %s", finding->check->code, place));
	if (finding->common < known)
		return;
	va_start(arguments, format);
	text_vprintf(&words, format, arguments);
	va_end(arguments);
	linter->commons =
		arena_grow(linter->arena, linter->commons, known + 1, sizeof *linter->commons);
	linter->commons[known] = (struct lint_common){place, least, text_string(&words)};
}

void lint_identify_port(struct linter *linter, struct lint_finding *finding, struct end end)
{
	lint_identify(linter, finding,
		      arena_printf(linter->arena, "%s:%d", linter->graph->nodes.at[end.node].name,
				   end.port));
}

static void add_hosts_of_link(struct linter *linter, struct ints *hosts, int link)
{
	for (int k = 0; k < 2; k++) {
		int node = crossing_start(linter->graph, 2 * link + k).node;

		if (linter->graph->nodes.at[node].host != NONE)
			ints_add(linter->arena, hosts, linter->graph->nodes.at[node].host);
	}
}

void lint_add_link(struct linter *linter, struct lint_finding *finding, int link)
{
	ints_add(linter->arena, &finding->links, link);
	add_hosts_of_link(linter, &finding->hosts, link);
}

void lint_blame_link(struct linter *linter, struct lint_finding *finding, int link)
{
	lint_add_link(linter, finding, link);
	add_hosts_of_link(linter, &finding->drain, link);
}

void lint_blame_host(struct linter *linter, struct lint_finding *finding, int host)
{
	ints_add(linter->arena, &finding->hosts, host);
	ints_add(linter->arena, &finding->drain, host);
}

/* More hosts than this cannot be told from a brief hostlist, and would be slow to write often. */
enum { HOSTS_NAMED = 2048 };

const char *lint_hosts(struct linter *linter, struct ints hosts)
{
	struct arena scratch = {0};
	struct ints named = {hosts.at, min_int(hosts.count, HOSTS_NAMED)};
	struct strings names = entities_names(&scratch, &linter->shown->hosts, named);

	if (linter->shown != linter->graph)
		strings_sort_unique(&names);

	const char *list = hostlist_brief(&scratch, names);

	if (named.count < hosts.count || strstr(list, "..."))
		list = arena_printf(&scratch, "%d hosts: %s%s", hosts.count, list,
				    strstr(list, "...") ? "" : ",...");
	list = arena_strdup(linter->arena, list);
	arena_free(&scratch);
	return list;
}

void lint_add_slowed(struct linter *linter, struct lint_finding *finding, struct ints switches)
{
	struct ints hosts = find_hosts_below(linter->uplinks, switches);

	if (hosts.count == 0)
		return;
	finding->slowed = hosts;
	finding->message = arena_printf(linter->arena, "%s; this slows %s", finding->message,
					lint_hosts(linter, hosts));
}

void lint_add_slowed_by(struct linter *linter, struct lint_finding *finding, int link)
{
	int lower = lower_end(linter->uplinks, link);

	if (lower != NONE)
		lint_add_slowed(linter, finding, (struct ints){&lower, 1});
}

bool is_deselected(const struct linter *linter, int s)
{
	return tags_int(linter->graph->nodes.at[linter->cabling->node_of[s]].tags, "deselected",
			0) > 0;
}

const char *lint_title(struct linter *linter, int node)
{
	return device_words(linter->arena, &linter->shown->nodes.at[node]);
}

const char *lint_place(struct linter *linter, struct end end)
{
	return end_words(linter->arena, linter->shown, end);
}

const char *lint_cable(struct linter *linter, int link)
{
	const struct link *cable = &linter->graph->links.at[link];

	return arena_printf(linter->arena, "%s to %s", lint_place(linter, cable->a),
			    lint_place(linter, cable->b));
}
