/* Which empty port a missing cable belongs on, as far as switches that are cabled alike show it. */
#include "graph/port_words.h"
#include "lint/siblings.h"

static int node_at(const struct cabling *cabling, int node, int port)
{
	const struct link *link = cabling_link_at(cabling, (struct end){node, port});

	return link ? link_far(link, node).node : NONE;
}

/* Whether two switches are cabled to some of the same switches, and to each on the same port. */
static bool are_laid_out_alike(const struct cabling *cabling, int s, int other)
{
	int node = cabling->node_of[s];
	struct ints links = lists_get(&cabling->links, node);
	bool agree = false;

	for (int i = 0; i < links.count; i++) {
		const struct link *link = &cabling->graph->links.at[links.at[i]];
		int far = link_far(link, node).node;

		if (ints_find(lists_get(&cabling->neighbours, other), cabling->switch_of[far]) ==
		    NONE)
			continue;

		int theirs = node_at(cabling, cabling->node_of[other], link_near(link, node).port);

		if (theirs != far && theirs != NONE)
			return false;
		agree |= theirs == far;
	}
	return agree;
}

/* A stray cable is to be taken out, and may be the very one that is missing. */
static bool is_free(const struct linter *linter, struct end end)
{
	const struct link *link = cabling_link_at(linter->cabling, end);

	return !link || linter->strays[link - linter->graph->links.at];
}

/* Each costs the square of its ports, and a layout that so many do not share is no convention. */
enum { MOST_MODELS = 64 };

struct ints find_ports_towards(const struct uplinks *uplinks, int s, int peer)
{
	const struct cabling *cabling = uplinks->linter->cabling;
	struct ints models = lists_get(&cabling->neighbours, peer), ports = {0};

	for (int i = 0; ports.count == 0 && i < min_int(models.count, MOST_MODELS); i++) {
		int model = cabling->node_of[models.at[i]];
		struct ints links = lists_get(&cabling->links, model);

		if (models.at[i] == s || !are_laid_out_alike(cabling, s, models.at[i]))
			continue;
		for (int k = 0; k < links.count; k++) {
			const struct link *link = &cabling->graph->links.at[links.at[k]];
			int port = link_near(link, model).port;

			if (link_far(link, model).node == cabling->node_of[peer] &&
			    is_free(uplinks->linter, (struct end){cabling->node_of[s], port}))
				ints_add(uplinks->linter->arena, &ports, port);
		}
	}
	ints_sort_unique(&ports);
	return ports;
}

static struct ints uplink_ports(struct arena *arena, const struct uplinks *uplinks, int s)
{
	const struct cabling *cabling = uplinks->linter->cabling;
	struct ints links = lists_get(&uplinks->links, s), ports = {0};

	for (int i = 0; i < links.count; i++)
		ints_add(arena, &ports,
			 link_near(&cabling->graph->links.at[links.at[i]], cabling->node_of[s])
				 .port);
	ints_sort_unique(&ports);
	return ports;
}

struct ints find_empty_ports(const struct uplinks *uplinks, int s, int best)
{
	const struct cabling *cabling = uplinks->linter->cabling;
	struct arena scratch = {0};
	struct ints usual = uplink_ports(&scratch, uplinks, best), ports = {0};

	for (int i = 0; i < usual.count; i++)
		if (node_at(cabling, cabling->node_of[s], usual.at[i]) == NONE)
			ints_add(uplinks->linter->arena, &ports, usual.at[i]);
	arena_free(&scratch);
	return ports;
}

struct ints find_lost_uplink_ports(const struct uplinks *uplinks, int s, int best)
{
	struct arena scratch = {0};
	struct ints usual = uplink_ports(&scratch, uplinks, best),
		    own = uplink_ports(&scratch, uplinks, s);
	bool is_alike = true;

	for (int i = 0; i < own.count; i++)
		is_alike &= ints_find(usual, own.at[i]) != NONE;
	arena_free(&scratch);
	return is_alike ? find_empty_ports(uplinks, s, best) : (struct ints){0};
}

void add_empty_ports(struct uplinks *uplinks, int s, int best, struct text *text)
{
	const struct cabling *cabling = uplinks->linter->cabling;
	struct ints ports = find_lost_uplink_ports(uplinks, s, best);

	if (ports.count == 0)
		return;
	text_add(text, "; no link on");
	/* An empty port has no record, and so no label but that of its sibling's. */
	port_words_add(text, cabling->graph, cabling->node_of[best], ports);
}
