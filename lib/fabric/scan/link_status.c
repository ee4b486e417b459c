#include "fabric/scan/link_status.h"

#include "base/ints.h"
#include "base/parse.h"
#include "graph/tags.h"

enum link_state link_state_named(const char *text)
{
	if (take(&text, "arm"))
		return LINK_ARMED;
	if (take(&text, "ini"))
		return LINK_INIT;
	return take(&text, "down") || take(&text, "dwn") ? LINK_DOWN : LINK_ACTIVE;
}

struct link_status link_status_agree(struct link_status a, struct link_status b)
{
	if (memcmp(&a, &b, sizeof a) == 0)
		return a;
	return (struct link_status){rate_agree(a.rate, b.rate), rate_agree(a.could, b.could),
				    max_int(a.state, b.state), lower_known(a.opa_rate, b.opa_rate)};
}

/* A lane's speed has no name but its rate. */
static const char *with_opa_rate(struct arena *arena, const char *tags, struct link_status status)
{
	double gbps = status.opa_rate * OPA_STEP_TENTHS / 10.0;

	if (status.rate.width != 0)
		tags = tags_set(arena, tags, "speed",
				arena_printf(arena, "%gG", gbps / status.rate.width));
	return tags_set_real(arena, tags, "gbps", gbps);
}

static const char *make_tags(struct arena *arena, struct link_status status)
{
	static const char *const states[] = {
		[LINK_ARMED] = "armed", [LINK_INIT] = "init", [LINK_DOWN] = "down"};
	const char *tags = rate_tags(arena, status.rate);

	if (status.opa_rate != 0)
		tags = with_opa_rate(arena, tags, status);
	if (status.could.width != 0)
		tags = tags_set_int(arena, tags, "could_width", status.could.width);
	tags = tags_set(arena, tags, "could_speed", speed_name(status.could.speed));
	return tags_set(arena, tags, "state", states[status.state]);
}

const char *link_status_tags(struct link_tags *made, struct arena *arena, struct link_status status)
{
	for (int i = 0; i < COUNT_OF(made->recent) && made->recent[i].tags; i++)
		if (memcmp(&made->recent[i].status, &status, sizeof status) == 0)
			return made->recent[i].tags;

	unsigned oldest = made->count++ % COUNT_OF(made->recent);

	made->recent[oldest].status = status;
	return made->recent[oldest].tags = make_tags(arena, status);
}
