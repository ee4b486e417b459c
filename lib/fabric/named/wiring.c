#include "fabric/named/wiring.h"

#include "base/hostlist.h"

struct wiring wiring_create(struct arena *arena, struct device_names names, struct report *report)
{
	return (struct wiring){
		.arena = arena,
		.report = report,
		.names = names,
		.devices = arena_alloc(arena, names.keys.count, sizeof(struct device)),
		.device_count = names.keys.count,
	};
}

void wiring_add_cable(struct wiring *wiring, struct plug a, struct plug b, const char *tags)
{
	wiring->cables = arena_grow(wiring->arena, wiring->cables, (size_t)wiring->cable_count + 1,
				    sizeof *wiring->cables);
	wiring->cables[wiring->cable_count++] = (struct cable){{a, b}, tags};
}

struct lists wiring_ends(struct arena *arena, const struct wiring *wiring)
{
	int count = 2 * wiring->cable_count, *devices = ints_filled(arena, count, NONE);

	for (int end = 0; end < count; end++)
		if (!wiring->cables[end / 2].left_out)
			devices[end] = wiring_plug(wiring, end).device;
	return lists_group(arena, wiring->device_count, devices, NULL, count);
}

const char *wiring_brief(const struct wiring *wiring, struct ints devices)
{
	struct strings names = {0};

	for (int i = 0; i < devices.count; i++)
		strings_add(wiring->arena, &names, wiring->names.shown[devices.at[i]]);
	strings_sort_unique(&names);
	return hostlist_brief(wiring->arena, names);
}
