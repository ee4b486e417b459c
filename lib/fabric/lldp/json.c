/* The JSON of lldpd, EOS and NX-OS. */
#include <jansson.h>

#include "base/parse.h"
#include "fabric/lldp/formats.h"

struct document {
	struct neighbours *neighbours;
	int listing;
};

bool lldp_starts_json(const char *line)
{
	return take(&line, "{") && (take(&line, "\"") || !*skip_blanks(line));
}

int lldp_json_depth(const char *line)
{
	int depth = 0;

	for (bool in_string = false; *line; line++) {
		if (*line == '\\' && line[1])
			line++;
		else if (*line == '"')
			in_string = !in_string;
		else if (!in_string)
			depth += (*line == '{' || *line == '[') - (*line == '}' || *line == ']');
	}
	return depth;
}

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

/* lldpd may wrap a string as {"value": ...}. */
static const char *string(json_t *object, const char *key)
{
	json_t *value = member(object, key);

	return json_string_value(json_is_object(value) ? json_object_get(value, "value") : value);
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

static void read_lldpd_entry(struct document *document, const char *interface, json_t *entry)
{
	const char *name;
	json_t *chassis = unwrap_name(member(entry, "chassis"), &name);
	json_t *port = member(entry, "port");

	add(document, (struct entry){interface, string(entry, "via"), string(chassis, "id"), name,
				     string(member(port, "id"), "type"), string(port, "id"),
				     string(port, "descr"),
				     string(member(port, "auto-negotiation"), "current")});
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
	json_t *port = member(entry, "neighborInterfaceInfo");

	add(document,
	    (struct entry){interface, "LLDP", string(entry, "chassisId"),
			   string(entry, "systemName"), string(port, "interfaceIdType"),
			   string(port, "interfaceId"), string(port, "interfaceDescription"),
			   string(port, "operMauType")});
}

/* The short form is a list, and the detailed one an object. */
static void read_eos(struct document *document, json_t *all)
{
	const char *interface;
	json_t *port, *entry;

	for (size_t i = 0; (entry = json_array_get(all, i)); i++)
		add(document, (struct entry){string(entry, "port"), "LLDP",
					     .name = string(entry, "neighborDevice"),
					     .port_id = string(entry, "neighborPort")});
	json_object_foreach(
		all, interface,
		port) for (size_t i = 0;
			   (entry = element(json_object_get(port, "lldpNeighborInfo"), i)); i++)
		read_eos_detail(document, interface, entry);
}

/* It gives the neighbour's name as chassis_id. */
static void read_nxos(struct document *document, json_t *table)
{
	json_t *row;

	for (size_t i = 0; (row = element(json_object_get(table, "ROW_nbor"), i)); i++)
		add(document, (struct entry){string(row, "l_port_id"), "LLDP",
					     .name = string(row, "chassis_id"),
					     .port_id_type = string(row, "port_type"),
					     .port_id = string(row, "port_id")});
}

static const struct {
	const char *key;
	void (*read)(struct document *document, json_t *value);
	bool is_switch;
} formats[] = {
	{"lldp", read_lldpd},
	{"local-chassis", read_local_chassis},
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
		listing->is_known = true;
		listing->is_switch |= formats[i].is_switch;
		formats[i].read(document, inside);
	}
}

void lldp_read_json(struct neighbours *neighbours, int listing, const struct text *document)
{
	json_t *root =
		json_loadb(document->bytes, document->length,
			   JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, NULL);

	neighbours->listings[listing].is_damaged |= !root;
	search(&(struct document){neighbours, listing}, root, 0);
	json_decref(root);
}
