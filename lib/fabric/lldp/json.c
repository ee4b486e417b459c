/* The JSON of lldpd, networkctl, EOS, NX-OS and Junos. */
#include <stdio.h>

#include "base/parse.h"
#include "fabric/lldp/formats.h"

struct document {
	struct neighbours *neighbours;
	int listing;
	bool is_known;
};

/* These formats write a list of one as that one, or as a list. NULL past the end. */
static json_t *element(json_t *list, size_t index)
{
	if (json_is_array(list))
		return json_array_get(list, index);
	return index == 0 ? list : NULL;
}

static json_t *member(json_t *object, const char *key)
{
	return element(json_object_get(object, key), 0);
}

/* lldpd may wrap a string as {"value": ...}, and Junos as {"data": ...}. */
static const char *string(json_t *object, const char *key)
{
	json_t *value = member(object, key), *wrapped = json_object_get(value, "value");

	if (json_is_object(value))
		value = wrapped ? wrapped : json_object_get(value, "data");
	return json_string_value(value);
}

/* lldpd's json, unlike its json0, makes a name the key of what it names. */
static json_t *unwrap_name(json_t *object, const char **name)
{
	void *only = json_object_size(object) == 1 ? json_object_iter(object) : NULL;
	json_t *inside = json_object_iter_value(only);

	*name = string(object, "name");
	if (!json_is_object(inside) || json_is_string(json_object_get(inside, "value")))
		return object;
	*name = json_object_iter_key(only);
	return inside;
}

static void add(struct document *document, struct entry entry)
{
	neighbours_add(document->neighbours, document->listing, &entry);
}

static int lldpd_capabilities(json_t *list)
{
	int bits = 0;
	json_t *item;

	for (size_t i = 0; (item = element(list, i)); i++) {
		const char *word = string(item, "enabled");

		if (word ? strcmp(word, "on") == 0 : json_is_true(member(item, "enabled")))
			bits |= capabilities_in(string(item, "type"));
	}
	return bits;
}

static void read_lldpd_entry(struct document *document, const char *interface, json_t *entry)
{
	const char *name;
	json_t *chassis = unwrap_name(member(entry, "chassis"), &name);
	json_t *port = member(entry, "port");

	add(document, (struct entry){interface, string(entry, "via"), string(chassis, "id"), name,
				     string(member(port, "id"), "type"), string(port, "id"),
				     string(port, "descr"),
				     string(member(port, "auto-negotiation"), "current"),
				     lldpd_capabilities(json_object_get(chassis, "capability"))});
}

static void read_lldpd(struct document *document, json_t *lldp)
{
	json_t *list = json_object_get(element(lldp, 0), "interface"), *item, *entry;
	const char *interface;

	for (size_t i = 0; (item = element(list, i)); i++) {
		if (json_is_string(json_object_get(item, "name"))) {
			read_lldpd_entry(document, string(item, "name"), item);
			continue;
		}
		json_object_foreach(item, interface, entry)
			read_lldpd_entry(document, interface, entry);
	}
}

static void read_local_chassis(struct document *document, json_t *own)
{
	read_lldpd_entry(document, NULL, element(own, 0));
}

static void read_eos_detail(struct document *document, const char *interface, json_t *entry)
{
	json_t *port = member(entry, "neighborInterfaceInfo"),
	       *can = member(entry, "systemCapabilities");
	int capabilities = (json_is_true(member(can, "bridge")) ? CAPABLE_BRIDGE : 0) |
			   (json_is_true(member(can, "router")) ? CAPABLE_ROUTER : 0) |
			   (json_is_true(member(can, "stationOnly")) ? CAPABLE_STATION : 0);

	add(document,
	    (struct entry){interface, "LLDP", string(entry, "chassisId"),
			   string(entry, "systemName"), string(port, "interfaceIdType"),
			   string(port, "interfaceId"), string(port, "interfaceDescription"),
			   string(port, "operMauType"), capabilities});
}

/* The short form is a list, and the detailed one an object. */
static void read_eos(struct document *document, json_t *all)
{
	json_t *entry;

	for (size_t i = 0; (entry = json_array_get(all, i)); i++)
		add(document, (struct entry){string(entry, "port"), "LLDP",
					     .name = string(entry, "neighborDevice"),
					     .port_id = string(entry, "neighborPort")});
	for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
		json_t *list = json_object_get(json_object_iter_value(at), "lldpNeighborInfo");

		for (size_t i = 0; (entry = element(list, i)); i++)
			read_eos_detail(document, json_object_iter_key(at), entry);
	}
}

/* NX-OS has words for what a neighbour did not send, and may write an index as a number. */
static const char *nxos_field(struct document *document, json_t *row, const char *key)
{
	const char *text = string(row, key);
	char digits[sizeof "-1.23456789012345e+308"];

	if (json_is_number(member(row, key))) {
		snprintf(digits, sizeof digits, "%.15g", json_number_value(member(row, key)));
		return neighbours_keep(document->neighbours, digits);
	}
	return text && strcmp(text, "null") != 0 && strcmp(text, "not advertised") != 0 ? text
											: NULL;
}

/* The short form gives the neighbour's name as chassis_id. */
static void read_nxos(struct document *document, json_t *table)
{
	json_t *detail = json_object_get(table, "ROW_nbor_detail"), *row;
	json_t *rows = detail ? detail : json_object_get(table, "ROW_nbor");

	for (size_t i = 0; (row = element(rows, i)); i++)
		add(document,
		    (struct entry){string(row, "l_port_id"), "LLDP",
				   detail ? string(row, "chassis_id") : NULL,
				   nxos_field(document, row, detail ? "sys_name" : "chassis_id"),
				   string(row, "port_type"), nxos_field(document, row, "port_id"),
				   nxos_field(document, row, "port_desc"),
				   .capabilities =
					   capabilities_in(string(row, "enabled_capability"))});
}

/* Where a row has both names for the switch's own port, the "port ID" is only its index. */
static void read_junos(struct document *document, json_t *all)
{
	json_t *rows = json_object_get(element(all, 0), "lldp-neighbor-information"), *row;

	for (size_t i = 0; (row = element(rows, i)); i++) {
		const char *interface = string(row, "lldp-local-interface");

		add(document,
		    (struct entry){interface ? interface : string(row, "lldp-local-port-id"),
				   "LLDP", string(row, "lldp-remote-chassis-id"),
				   string(row, "lldp-remote-system-name"),
				   string(row, "lldp-remote-port-id-subtype"),
				   string(row, "lldp-remote-port-id"),
				   string(row, "lldp-remote-port-description"),
				   .capabilities = capabilities_in(
					   string(row, "lldp-remote-system-capabilities-enabled")),
				   .may_lack_port_id = true});
	}
}

/* The first byte of a raw port ID is its type. */
enum { PORT_ID_IS_NAME = 5 };

static void read_networkctl_entry(struct document *document, const char *interface, json_t *row)
{
	double capabilities = json_number_value(member(row, "EnabledCapabilities"));

	add(document,
	    (struct entry){interface, "LLDP", string(row, "ChassisID"), string(row, "SystemName"),
			   json_number_value(member(row, "RawPortID")) == PORT_ID_IS_NAME ? "ifname"
											  : NULL,
			   string(row, "PortID"), string(row, "PortDescription"),
			   .capabilities = capabilities > 0 && capabilities <= UINT16_MAX
						   ? (int)capabilities
						   : 0});
}

static void read_networkctl(struct document *document, json_t *links)
{
	json_t *link, *row;

	for (size_t i = 0; (link = json_array_get(links, i)); i++) {
		/* 'networkctl status --json' has this key too, for the addresses of neighbours. */
		document->is_known &= string(link, "InterfaceName") != NULL;
		for (size_t k = 0; (row = json_array_get(json_object_get(link, "Neighbors"), k));
		     k++)
			read_networkctl_entry(document, string(link, "InterfaceName"), row);
	}
}

static const struct {
	const char *key;
	void (*read)(struct document *document, json_t *value);
	bool is_switch;
} formats[] = {
	{"lldp", read_lldpd},
	{"local-chassis", read_local_chassis},
	{"Neighbors", read_networkctl},
	{"lldp-neighbors-information", read_junos, true},
	{"TABLE_nbor_detail", read_nxos, true},
	{"lldpNeighbors", read_eos, true},
	{"TABLE_nbor", read_nxos, true},
	{"neigh_hdr", read_nxos, true}, /* all that a switch with no neighbours prints */
};

/* Deep enough for the reply of a switch's API, which wraps the list. */
enum { WRAPPER_DEPTH = 6 };

/* NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it */
static void search(struct document *document, json_t *value, int depth)
{
	struct listing *listing = &document->neighbours->listings[document->listing];
	const char *key;
	json_t *inside;

	if (depth > WRAPPER_DEPTH)
		return;
	for (size_t i = 0; (inside = json_array_get(value, i)); i++)
		search(document, inside, depth + 1);
	json_object_foreach(value, key, inside)
	{
		int i = 0;

		while (i < COUNT_OF(formats) && strcmp(key, formats[i].key) != 0)
			i++;
		if (i == COUNT_OF(formats)) {
			search(document, inside, depth + 1);
			continue;
		}
		document->is_known = true;
		listing->is_switch |= formats[i].is_switch;
		formats[i].read(document, inside);
	}
}

bool lldp_read_json(struct neighbours *neighbours, int listing, json_t *root)
{
	struct document document = {neighbours, listing};

	search(&document, root, 0);
	return document.is_known;
}
