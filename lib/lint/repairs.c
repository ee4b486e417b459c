/* Adding to a finding the work that mends it. */
#include "lint/siblings.h"

static int switch_at(const struct linter *linter, struct lint_end end)
{
	return end.scanned.node == NONE ? NONE : linter->cabling->switch_of[end.scanned.node];
}

static struct ints affected_hosts(struct linter *linter, const struct lint_repair *repair)
{
	struct lint_end far = repair->action == ACTION_CHECK ? repair->b : repair->to;
	const struct end ends[] = {repair->a.scanned, repair->b.scanned, repair->to.scanned};
	int lower = switch_at(linter, repair->a), upper = switch_at(linter, far), count = 0;
	int *hosts = ints_filled(linter->arena, COUNT_OF(ends), NONE);

	for (int i = 0; i < COUNT_OF(ends); i++)
		if (ends[i].node != NONE && linter->graph->nodes.at[ends[i].node].host != NONE)
			hosts[count++] = linter->graph->nodes.at[ends[i].node].host;
	if (count > 0 || lower == NONE)
		return (struct ints){hosts, count};
	if (is_uplink(linter->folding->tier, upper, lower))
		lower = upper;
	else if (!is_uplink(linter->folding->tier, lower, upper))
		return (struct ints){0};
	return find_hosts_below(linter->uplinks, (struct ints){&lower, 1});
}

void repairs_add(struct arena *arena, struct lint_repairs *repairs, struct lint_repair repair)
{
	repairs->at = arena_grow(arena, repairs->at, ++repairs->count, sizeof repair);
	repairs->at[repairs->count - 1] = repair;
}

void lint_add_repair(struct linter *linter, struct lint_finding *finding, struct lint_repair repair)
{
	repair.hosts = affected_hosts(linter, &repair);
	repairs_add(linter->arena, &finding->repairs, repair);
}

void lint_repair_link(struct linter *linter, struct lint_finding *finding, enum lint_action action,
		      int link)
{
	const struct link *cable = &linter->graph->links.at[link];
	const int *switch_of = linter->cabling->switch_of;
	bool turn = is_uplink(linter->folding->tier, switch_of[cable->b.node],
			      switch_of[cable->a.node]);

	lint_add_repair(linter, finding,
			(struct lint_repair){action, link, NONE,
					     scanned_end(turn ? cable->b : cable->a),
					     scanned_end(turn ? cable->a : cable->b), LINT_NO_END});
}

void lint_repair_adapter(struct linter *linter, struct lint_finding *finding, int host,
			 const char *device, struct end to)
{
	struct lint_repair repair = {ACTION_CONNECT,
				     NONE,
				     NONE,
				     LINT_NO_END,
				     LINT_NO_END,
				     scanned_end(to),
				     {ints_filled(linter->arena, 1, host), 1}};

	repair.a.host = linter->shown->hosts.at[host].name;
	repair.a.dev = device;
	repairs_add(linter->arena, &finding->repairs, repair);
}

void lint_repair_uplink(struct linter *linter, struct lint_finding *finding, struct end from,
			struct end to)
{
	int lower = linter->cabling->switch_of[from.node];

	repairs_add(
		linter->arena, &finding->repairs,
		(struct lint_repair){ACTION_CONNECT, NONE, NONE, scanned_end(from), LINT_NO_END,
				     scanned_end(to),
				     find_hosts_below(linter->uplinks, (struct ints){&lower, 1})});
}
