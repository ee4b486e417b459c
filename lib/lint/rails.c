/* The checks of a host against the others on its leaf: miscabled-rail and missing-rail. */
#include "base/hostlist.h"
#include "lint/rail_patterns.h"

static const char *rail_title(struct linter *linter, const struct pattern *pattern, int rail)
{
	if (rail == pattern->switches.count)
		return "a switch outside the group";
	return lint_title(linter, linter->cabling->node_of[pattern->switches.at[rail]]);
}

static int port_on_leaf(const struct linter *linter, const struct rail_plug *plug)
{
	return link_far(&linter->graph->links.at[plug->link], plug->adapter).port;
}

/* The port that a host has on each leaf that it is rightly on, or NONE where they differ. */
static int own_port(const struct linter *linter, const struct pattern *pattern, int h)
{
	int port = NONE;

	for (int i = pattern->first_plug[h]; i < pattern->first_plug[h + 1]; i++) {
		const struct rail_plug *plug = &pattern->plugs[i];

		if (plug->proper != NONE || plug->rail == pattern->switches.count)
			continue;
		if (port != NONE && port != port_on_leaf(linter, plug))
			return NONE;
		port = port_on_leaf(linter, plug);
	}
	return port;
}

/* Whether it is the custom of a group that a host has the same port on each of its leaves. */
static bool keeps_ports(const struct linter *linter, const struct pattern *pattern)
{
	int count = 0;

	for (int h = 0; h < pattern->hosts.count; h++)
		count += own_port(linter, pattern, h) != NONE;
	return is_most(count, pattern->hosts.count);
}

/* A host that is checked, and what holds for all of its group. */
struct rail_host {
	const struct pattern *pattern;
	int h;
	bool keeps_ports;
	const bool *is_misplaced; /* by link */
};

/* Where the host belongs on a rail's leaf, if that port is free or will be once all is mended. */
static struct end proper_end(const struct linter *linter, const struct rail_host *host, int rail)
{
	const struct pattern *pattern = host->pattern;

	if (rail == pattern->switches.count)
		return (struct end){NONE, NONE};

	struct end end = {linter->cabling->node_of[pattern->switches.at[rail]],
			  host->keeps_ports ? own_port(linter, pattern, host->h) : NONE};
	const struct link *link = end.port == NONE ? NULL : cabling_link_at(linter->cabling, end);

	if (pattern->cables[rail] > 1 ||
	    (link && !host->is_misplaced[link - linter->graph->links.at]))
		end.port = NONE;
	return end;
}

static void add_move(struct linter *linter, struct lint_finding *finding,
		     const struct rail_host *host, const struct rail_plug *plug)
{
	const struct pattern *pattern = host->pattern;
	const struct link *link = &linter->graph->links.at[plug->link];
	struct end to = proper_end(linter, host, plug->proper);

	/* Of crossed cables, each takes the port that another leaves. */
	for (int i = pattern->first_plug[host->h]; i < pattern->first_plug[host->h + 1]; i++)
		if (pattern->plugs[i].proper != NONE && pattern->plugs[i].rail == plug->proper &&
		    pattern->cables[plug->proper] == 1)
			to.port = port_on_leaf(linter, &pattern->plugs[i]);
	lint_blame_link(linter, finding, plug->link);
	lint_add_repair(linter, finding,
			(struct lint_repair){ACTION_MOVE, plug->link, NONE,
					     scanned_end(link_near(link, plug->adapter)),
					     scanned_end(link_far(link, plug->adapter)),
					     scanned_end(to)});
}

static void check_placing(struct linter *linter, const struct rail_host *host)
{
	const struct pattern *pattern = host->pattern;
	int h = host->h;
	struct text message = {.arena = linter->arena};
	struct ints misplaced = {0};

	for (int i = pattern->first_plug[h]; i < pattern->first_plug[h + 1]; i++) {
		const struct rail_plug *plug = &pattern->plugs[i];
		const struct link *link = &linter->graph->links.at[plug->link];

		if (plug->proper == NONE)
			continue;
		if (misplaced.count < REPORT_EXAMPLES)
			text_printf(&message, "%s%s is on %s, and should be on %s",
				    misplaced.count > 0 ? "; " : "",
				    lint_place(linter, link_near(link, plug->adapter)),
				    lint_place(linter, link_far(link, plug->adapter)),
				    rail_title(linter, pattern, plug->proper));
		ints_add(linter->arena, &misplaced, i);
	}
	if (misplaced.count == 0)
		return;
	if (misplaced.count > REPORT_EXAMPLES)
		text_printf(&message, "; and %d more", misplaced.count - REPORT_EXAMPLES);

	struct lint_finding *finding = lint_add(linter, "%s", text_string(&message));

	lint_identify(linter, finding, linter->graph->hosts.at[pattern->hosts.at[h]].name);
	finding->extent = finding->message;
	lint_count_in_key(linter, finding, misplaced.count);
	for (int i = 0; i < misplaced.count; i++)
		add_move(linter, finding, host, &pattern->plugs[misplaced.at[i]]);
}

/*
 * A nameless adapter on a rail that a host lacks, at the port that it has on the others, is the
 * host's own, and has its own finding. Counts such in `own`, and returns how many there are.
 */
static int claim_nameless(const struct linter *linter, const struct pattern *pattern, int h,
			  int *own)
{
	const struct rail_plug *plug = &pattern->plugs[pattern->first_plug[h]];
	int port = port_on_leaf(linter, plug), count = 0;

	for (int rail = 0; rail < pattern->switches.count; rail++) {
		struct end end = {linter->cabling->node_of[pattern->switches.at[rail]], port};
		const struct link *link = own[rail] < pattern->cables[rail]
						  ? cabling_link_at(linter->cabling, end)
						  : NULL;

		if (link &&
		    is_nameless_adapter(&linter->graph->nodes.at[link_far(link, end.node).node])) {
			own[rail]++;
			count++;
		}
	}
	return count;
}

/* `own` counts the host's cables by rail. */
static void add_connections(struct linter *linter, struct lint_finding *finding,
			    const struct rail_host *checked, const int *own)
{
	const struct pattern *pattern = checked->pattern;

	for (int rail = 0; rail <= pattern->switches.count; rail++) {
		int missing = pattern->cables[rail] - own[rail];

		if (missing <= 0)
			continue;

		struct strings devices = usual_devices(linter->arena, pattern, rail, checked->h);

		for (int k = 0; k < missing; k++)
			lint_repair_adapter(linter, finding, pattern->hosts.at[checked->h],
					    devices.count == missing ? devices.at[k] : NULL,
					    proper_end(linter, checked, rail));
	}

	const struct lint_repair *only = finding->repairs.count == 1 ? finding->repairs.at : NULL;

	/* Hosts that lack only one device, and that outside their groups, may have lost one switch.
	 */
	if (only && only->to.scanned.node == NONE && only->a.dev)
		lint_share_cause(linter, finding,
				 arena_printf(linter->arena, "all %s", only->a.dev), LEAST_ALIKE,
				 "hosts lack %s, which is on a switch outside their group; that "
				 "switch may be dead",
				 only->a.dev);
}

static void check_count(struct linter *linter, const struct rail_host *checked)
{
	const struct pattern *pattern = checked->pattern;
	int h = checked->h, host = pattern->hosts.at[h], own[MOST_RAILS + 1] = {0};

	for (int i = pattern->first_plug[h]; i < pattern->first_plug[h + 1]; i++)
		own[pattern->plugs[i].proper != NONE ? pattern->plugs[i].proper
						     : pattern->plugs[i].rail]++;

	int count = pattern->first_plug[h + 1] - pattern->first_plug[h] +
		    claim_nameless(linter, pattern, h, own);
	struct text lacks = {.arena = linter->arena};

	if (count >= pattern->total)
		return;
	for (int rail = 0, shown = 0; rail <= pattern->switches.count; rail++) {
		int missing = pattern->cables[rail] - own[rail];

		if (missing <= 0 || shown++ > REPORT_EXAMPLES)
			continue;

		struct strings devices = usual_devices(linter->arena, pattern, rail, h);

		if (shown > REPORT_EXAMPLES)
			text_add(&lacks, ", ...");
		else
			text_printf(&lacks, "%s%s on %s", shown > 1 ? ", " : "",
				    devices.count == missing
					    ? hostlist_string(linter->arena, devices)
					    : arena_printf(linter->arena, "%d more", missing),
				    rail_title(linter, pattern, rail));
	}

	struct lint_finding *finding = lint_add(
		linter,
		"%s has %d cabled adapter%s, but most hosts of its group have %d; expected %s",
		linter->shown->hosts.at[host].name, count, plural(count), pattern->total,
		text_string(&lacks));

	lint_identify(linter, finding, linter->graph->hosts.at[host].name);
	finding->extent = arena_printf(linter->arena, "%d", count);
	lint_count_in_key(linter, finding, count);
	lint_blame_host(linter, finding, host);
	add_connections(linter, finding, checked, own);
}

static const bool *find_misplaced_links(const struct linter *linter)
{
	bool *is_misplaced = arena_alloc(linter->arena, linter->graph->links.count, sizeof(bool));

	for (int leaf = 0; leaf < linter->folding->leaf_count; leaf++) {
		const struct pattern *pattern = &linter->patterns[leaf];

		for (int i = 0;
		     pattern->hosts.count > 0 && i < pattern->first_plug[pattern->hosts.count]; i++)
			is_misplaced[pattern->plugs[i].link] = pattern->plugs[i].proper != NONE;
	}
	return is_misplaced;
}

static void check_each_host(struct linter *linter,
			    void (*check)(struct linter *, const struct rail_host *))
{
	struct rail_host host = {.is_misplaced = find_misplaced_links(linter)};

	for (int leaf = 0; leaf < linter->folding->leaf_count; leaf++) {
		host.pattern = &linter->patterns[leaf];
		host.keeps_ports = keeps_ports(linter, host.pattern);
		for (host.h = 0; host.h < host.pattern->hosts.count; host.h++)
			if (follows_pattern(host.pattern, host.h))
				check(linter, &host);
	}
}

void check_miscabled_rails(struct linter *linter)
{
	check_each_host(linter, check_placing);
}

void check_missing_rails(struct linter *linter)
{
	check_each_host(linter, check_count);
}
