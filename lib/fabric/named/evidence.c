#include "fabric/named/evidence.h"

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

static bool is_virtual(const struct evidence *evidence, int cable)
{
	return label_at(evidence, 2 * cable).type == PORT_VIRTUAL ||
	       label_at(evidence, 2 * cable + 1).type == PORT_VIRTUAL;
}

void leave_out_guests(const struct evidence *evidence)
{
	struct wiring *wiring = evidence->wiring;
	struct ints guests = {0};
	int count = 0;

	for (int cable = 0; cable < wiring->cable_count; cable++)
		count += is_virtual(evidence, cable);

	/* A lab of virtual machines has no other cables. */
	if (count == wiring->cable_count)
		return;
	for (int end = 0; end < 2 * wiring->cable_count; end++) {
		wiring->cables[end / 2].left_out |= is_virtual(evidence, end / 2);
		if (label_at(evidence, end ^ 1).type == PORT_VIRTUAL)
			ints_add(evidence->arena, &guests, wiring_device_at(wiring, end));
	}
	if (guests.count > 0)
		report_note(wiring->report, "left out guests, since they are on virtual ports: %s",
			    wiring_brief(wiring, guests));
}
