#include "fabric/named/evidence.h"

#include <strings.h>

#include "base/parse.h"

struct weighing weigh(const struct sign *signs, const void *subject)
{
	struct weighing weighing = {0};

	for (; signs->holds; signs++) {
		if (!signs->holds(subject))
			continue;
		weighing.sum += signs->weight;
		if (signs->weight > 0 && !weighing.why)
			weighing.why = signs->says;
	}
	return weighing;
}

static struct label_facts study(const char *label, struct names *styles, struct text *style)
{
	struct label_facts facts = {port_type_of(label),
				    .is_management = is_management_port(label)};

	facts.is_only_on_hosts = is_host_port_type(facts.type) && !facts.is_management &&
				 strncasecmp(label, "eth", 3) != 0;
	style->length = 0;
	for (; *label && facts.type != PORT_ADDRESS; label++)
		if (!is_digit(*label))
			text_add_char(style, to_lower(*label));
	if (facts.type == PORT_ADDRESS)
		text_add_char(style, '?');
	facts.style = names_add(styles, text_string(style));
	return facts;
}

struct evidence evidence_create(struct arena *arena, struct wiring *wiring)
{
	int count = 2 * wiring->cable_count;
	struct evidence evidence = {wiring, arena, ints_filled(arena, count, NONE)};
	struct names labels = {.arena = arena}, styles = {.arena = arena};
	struct text style = {.arena = arena};

	for (int end = 0; end < count; end++)
		evidence.label_of[end] = names_add(&labels, wiring_plug(wiring, end).label);
	evidence.labels = arena_alloc(arena, labels.count, sizeof *evidence.labels);
	for (int label = 0; label < labels.count; label++)
		evidence.labels[label] = study(labels.at[label], &styles, &style);
	evidence.label_count = labels.count;
	evidence.style_count = styles.count;
	return evidence;
}
