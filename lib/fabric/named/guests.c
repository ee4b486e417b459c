/* What a host hears that is inside it: leave_out_guests() and check_dpus(). */
#include "fabric/named/evidence.h"

/*
 * By end. Anyone can name a virtual port, so one with an unknown name counts too if it is on a host
 * and hears a host.
 */
static bool *find_virtual_ports(const struct evidence *evidence)
{
	const struct wiring *wiring = evidence->wiring;
	int count = 2 * wiring->cable_count;
	bool *is_host = arena_alloc(evidence->arena, wiring->device_count, sizeof *is_host);
	bool *is_virtual = arena_alloc(evidence->arena, count, sizeof *is_virtual);

	for (int end = 0; wiring->is_heard && end < count; end++)
		is_host[wiring_device_at(wiring, end)] |=
			label_at(evidence, end).is_only_on_hosts &&
			!is_host_port_type(label_at(evidence, end ^ 1).type);
	for (int end = 0; end < count; end++) {
		struct label_facts near = label_at(evidence, end),
				   far = label_at(evidence, end ^ 1);

		is_virtual[end] =
			near.type == PORT_VIRTUAL ||
			(near.type == PORT_UNKNOWN && is_host[wiring_device_at(wiring, end)] &&
			 (far.is_only_on_hosts || far.type == PORT_ONBOARD));
	}
	return is_virtual;
}

void leave_out_guests(const struct evidence *evidence)
{
	struct wiring *wiring = evidence->wiring;
	const bool *is_virtual = find_virtual_ports(evidence);
	bool *stays = arena_alloc(evidence->arena, wiring->device_count, sizeof *stays);
	struct ints guests = {0};
	bool has_real_cable = false;

	for (int end = 0; end < 2 * wiring->cable_count; end++)
		if (!is_virtual[end] && !is_virtual[end ^ 1])
			has_real_cable = stays[wiring_device_at(wiring, end)] = true;

	/* A lab of virtual machines has no other cables. */
	for (int end = 0; has_real_cable && end < 2 * wiring->cable_count; end++) {
		if (!is_virtual[end])
			continue;
		wiring->cables[end / 2].left_out = true;
		if (!stays[wiring_device_at(wiring, end ^ 1)])
			ints_add(evidence->arena, &guests, wiring_device_at(wiring, end ^ 1));
	}
	if (guests.count > 0)
		report_note(wiring->report,
			    "left out %s as guests, because they are on virtual ports",
			    wiring_brief(wiring, guests));
}

bool check_dpus(const struct evidence *evidence)
{
	const struct wiring *wiring = evidence->wiring;
	bool *leads_on = arena_alloc(evidence->arena, wiring->device_count, sizeof *leads_on);
	struct ints hosts = {0};

	for (int end = 0; end < 2 * wiring->cable_count; end++)
		if (!wiring->cables[end / 2].left_out && label_at(evidence, end).type != PORT_DPU)
			leads_on[wiring_device_at(wiring, end)] = true;
	for (int end = 0; end < 2 * wiring->cable_count; end++)
		if (!wiring->cables[end / 2].left_out && label_at(evidence, end).type == PORT_DPU &&
		    !leads_on[wiring_device_at(wiring, end)])
			ints_add(evidence->arena, &hosts, wiring_device_at(wiring, end ^ 1));
	return hosts.count == 0 ||
	       report_error(wiring->report,
			    "%s: a DPU hides the switch; add the output of the DPUs or the "
			    "switches, or if no jobs use that port, name it with --management",
			    wiring_brief(wiring, hosts));
}
