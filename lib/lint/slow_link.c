/* slow-link */
#include "lint/checks.h"
#include "lint/siblings.h"

/* More lanes than this are rare, though ibsim and some switches claim them for every port. */
enum { USUAL_WIDTH = 4 };

static const char *rate_of(const struct linter *linter, int link)
{
	const char *tags = linter->graph->links.at[link].tags;
	const char *width = tags_get(tags, "width"), *speed = tags_get(tags, "speed");
	const char *gbps = tags_get_or(tags, "gbps", "?");

	if (!width && !speed)
		return arena_printf(linter->arena, "%s Gb/s", gbps);
	return arena_printf(linter->arena, "%sx%s (%s Gb/s)", width ? width : "?",
			    speed ? speed : "?", gbps);
}

/* What the source says that both ends can do, such as "4xHDR", where that is more; or NULL. */
static const char *could_be(const struct linter *linter, int link, int widest)
{
	const char *tags = linter->graph->links.at[link].tags;
	const char *speed = tags_get(tags, "could_speed");
	int width = tags_int(tags, "width", 0), could_width = tags_int(tags, "could_width", 0);

	if (could_width > widest || could_width <= width)
		could_width = 0;
	if (speed && tags_have(tags, "speed", speed))
		speed = NULL;
	if (!speed && !could_width)
		return NULL;
	return arena_printf(linter->arena, "%dx%s", max_int(width, could_width),
			    speed ? speed : tags_get_or(tags, "speed", "?"));
}

/* By link: why it is too slow, or NULL. */
static const char **find_reasons(struct linter *linter)
{
	const struct graph *graph = linter->graph;
	const char **reasons = arena_alloc(linter->arena, graph->links.count, sizeof *reasons);
	bool *told = arena_alloc(linter->arena, linter->cabling->subnet_count + 1, sizeof *told);
	const struct pace *paces = compare_rates(linter);
	int widest = USUAL_WIDTH;

	for (int link = 0; link < graph->links.count; link++)
		widest = max_int(widest, tags_int(graph->links.at[link].tags, "width", 0));
	for (int link = 0; link < graph->links.count; link++) {
		const char *could = could_be(linter, link, widest);

		if (!could || is_aggregation_node(&graph->nodes.at[graph->links.at[link].a.node]))
			continue;
		reasons[link] = arena_printf(linter->arena, "both its ends can do %s", could);
		told[subnet_of_link(linter->cabling, link)] = true;
	}
	/* Where the source tells what could be better, the other links are at their best. */
	for (int link = 0; link < graph->links.count; link++)
		if (!reasons[link] && paces[link].relation &&
		    (!told[subnet_of_link(linter->cabling, link)] || paces[link].has_fallen_back))
			reasons[link] = arena_printf(linter->arena, "most links %s it run at %s",
						     paces[link].relation,
						     rate_of(linter, paces[link].example));
	return reasons;
}

static bool are_all_slow(const char **reasons, struct ints links)
{
	for (int i = 0; i < links.count; i++)
		if (!reasons[links.at[i]])
			return false;
	return true;
}

void check_slow_links(struct linter *linter)
{
	const char **reasons = find_reasons(linter);

	for (int link = 0; link < linter->graph->links.count; link++) {
		if (!reasons[link])
			continue;

		int lower = lower_end(linter->uplinks, link);
		struct lint_finding *finding =
			lint_add(linter, "%s runs at %s; %s", lint_cable(linter, link),
				 rate_of(linter, link), reasons[link]);

		lint_identify_port(linter, finding, linter->graph->links.at[link].a);
		finding->extent = rate_of(linter, link);
		lint_blame_link(linter, finding, link);
		lint_repair_link(linter, finding, ACTION_CHECK, link);
		lint_add_slowed_by(linter, finding, link);
		if (lower != NONE &&
		    are_all_slow(reasons, lists_get(&linter->uplinks->links, lower)))
			add_hosts_on(linter->uplinks, (struct ints){&lower, 1}, &finding->hosts);
	}
}
