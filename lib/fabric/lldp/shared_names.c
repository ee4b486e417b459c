/*
 * sightings_find_shared_names(). Several chassis IDs under one name are not yet several systems:
 * NX-OS, Slingshot and lldpad send another on each port.
 */
#include <strings.h>

#include "base/guid_map.h"
#include "fabric/lldp/sightings.h"

/* What is known of one name. */
struct name_use {
	const char *name, *chassis_id; /* as first heard */
	bool has_several_ids;
	bool has_port_twice;   /* one port is heard in two places, with two IDs */
	bool has_id_of_system; /* one ID is heard from two ports */
	bool is_host;	       /* by the name of a port */
};

/* Such a name is not trusted even if only one system sends it, since the others may be silent. */
static bool is_factory_name(const char *name)
{
	static const char *const names[] = {"sonic",  "cumulus", "switch",   "os10",
					    "huawei", "h3c",	 "amnesiac", "ubuntu",
					    "debian", "idrac",	 "bmc"};
	size_t length = short_name_length(name);

	for (int i = 0; i < COUNT_OF(names); i++)
		if (length == strlen(names[i]) && strncasecmp(name, names[i], length) == 0)
			return true;
	return false;
}

static void study_several_ids(const struct sightings *sightings, struct arena *arena,
			      struct name_use *uses)
{
	const struct sighting *at = sightings->at;
	const struct neighbour *heard = sightings->neighbours->at;
	struct guid_map by_port = {.arena = arena}, by_id = {.arena = arena};

	for (int i = 0; i < sightings->count; i++) {
		struct name_use *use = &uses[at[i].far];

		if (!use->has_several_ids || !*heard[i].chassis_id)
			continue;

		int id = names_find(&sightings->neighbours->texts, heard[i].chassis_id);
		int same_port = guid_map_add(&by_port, port_key(at[i].far, at[i].far_port), i);
		int same_id = guid_map_add(&by_id, port_key(at[i].far, id), i);

		use->has_port_twice |=
			strcmp(heard[i].chassis_id, heard[same_port].chassis_id) != 0 &&
			(at[i].near != at[same_port].near ||
			 at[i].near_port != at[same_port].near_port);
		use->has_id_of_system |= at[i].far_port != at[same_id].far_port;
		use->is_host |= sightings->port_kinds[at[i].far_port] == KIND_HOST;
	}
}

/* A host's BMC, or the agent in its adapter, may send the host's name with an ID of its own. */
static bool is_shared(const struct name_use *use)
{
	return use->name && (is_factory_name(use->name) || use->has_port_twice ||
			     (use->has_id_of_system && !use->is_host));
}

bool *sightings_find_shared_names(const struct sightings *sightings, struct arena *arena,
				  int device_count)
{
	const struct neighbour *heard = sightings->neighbours->at;
	struct name_use *uses = arena_alloc(arena, device_count, sizeof *uses);
	bool *by_device = arena_alloc(arena, device_count, sizeof *by_device);
	bool *shared = arena_alloc(arena, sightings->count, sizeof *shared);

	for (int i = 0; i < sightings->count; i++) {
		struct name_use *use = &uses[sightings->at[i].far];

		if (!*heard[i].chassis_id)
			continue;
		if (!use->name)
			*use = (struct name_use){heard[i].name, heard[i].chassis_id};
		use->has_several_ids |= strcmp(heard[i].chassis_id, use->chassis_id) != 0;
	}
	study_several_ids(sightings, arena, uses);
	for (int device = 0; device < device_count; device++)
		by_device[device] = is_shared(&uses[device]);
	for (int i = 0; i < sightings->count; i++)
		shared[i] = by_device[sightings->at[i].far] && *heard[i].chassis_id;
	return shared;
}
