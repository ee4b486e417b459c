/*
 * lldpd's keyvalue and plain:
 *
 *   lldp.ens1.7.via=LLDP                   Interface:    ens1.7, via: LLDP, RID: 2
 *   lldp.ens1.7.chassis.name=leaf1             SysName:      leaf1
 *   lldp.ens1.7.port.ifname=swp1               PortID:       ifname swp1
 */
#include <stdio.h>

#include "base/parse.h"
#include "fabric/lldp/formats.h"
#include "fabric/named/spelling.h"

/* The types of a chassis ID or a port ID. */
static const char *const id_types[] = {"mac", "ifname", "ifalias", "local", "ip", "unhandled"};

static const char *keep(struct lldp_text *text, const char *value)
{
	return neighbours_keep(text->neighbours, value);
}

/* The same for the bytes before `end`. */
static const char *keep_until(struct lldp_text *text, const char *value, const char *end)
{
	char copy[LABEL_LIMIT + 1];

	snprintf(copy, sizeof copy, "%.*s", (int)(end - value), value);
	return keep(text, copy);
}

void lldp_finish_text(struct lldp_text *text)
{
	if (text->entry.interface)
		neighbours_add(text->neighbours, text->listing, &text->entry);
	text->entry = (struct entry){0};
}

static void start_entry(struct lldp_text *text, const char *interface, const char *via)
{
	lldp_finish_text(text);
	text->entry = (struct entry){interface, keep(text, via)};
}

/* Ends the current entry at a place where the output of another command may start. */
static void start_pass(struct lldp_text *text)
{
	lldp_finish_text(text);
	text->neighbours->listings[text->listing].pass++;
}

/* swp1 may be the start of swp12. To a cut line, pdsh adds the next one. */
static const char *keep_port_id(struct lldp_text *text, const char *value)
{
	const char *colon = strchr(value, ':');
	bool is_cut =
		text->is_cut || (colon && (strstr(colon, ": lldp.") || strstr(value, "pdsh@")));

	return keep(text, is_cut ? "" : value);
}

/* Takes the type of an ID, which `after` follows. */
static const char *take_id_type(const char **at, char after)
{
	for (int i = 0; i < COUNT_OF(id_types); i++) {
		const char *next = *at;

		if (take(&next, id_types[i]) && (after == ' ' ? is_blank(*next) : *next == after)) {
			*at = next + 1;
			return id_types[i];
		}
	}
	return NULL;
}

/* `at` is what follows the interface's name and a dot. */
static void read_key(struct lldp_text *text, const char *at)
{
	struct entry *entry = &text->entry;
	const char *type;

	if (take(&at, "chassis.")) {
		if (take(&at, "name="))
			entry->name = keep(text, at);
		else if (take_id_type(&at, '='))
			entry->chassis_id = keep(text, at);
		else if (strstr(at, ".enabled=on"))
			entry->capabilities |= capabilities_in(at);
	} else if (take(&at, "port.")) {
		if (take(&at, "descr=")) {
			entry->port_description = keep(text, at);
		} else if (take(&at, "auto-negotiation.current=")) {
			entry->medium = keep(text, at);
		} else if ((type = take_id_type(&at, '='))) {
			entry->port_id_type = type;
			entry->port_id = keep_port_id(text, at);
		}
	}
}

/* Where the interface's name ends, if this key is the first of an entry. Names may hold dots. */
static const char *end_of_interface(const char *key)
{
	const char *dot = key + strcspn(key, "="), *word;

	while (dot > key && *dot != '.')
		dot--;
	word = dot;
	return take(&word, ".via=") || take(&word, ".status=") || take(&word, ".alias=") ? dot
											 : NULL;
}

static void read_keyvalue(struct lldp_text *text, const char *key)
{
	const char *interface = text->entry.interface, *end = end_of_interface(key), *via = end;
	size_t length = interface ? strlen(interface) : 0;
	bool is_same = length > 0 && strncmp(key, interface, length) == 0 && key[length] == '.';

	if (end && (!is_same || end != key + length || !text->follows_key))
		start_pass(text);
	if (end && take(&via, ".alias="))
		return;
	if (end)
		start_entry(text, keep_until(text, key, end), take(&via, ".via=") ? via : NULL);
	else if (is_same)
		read_key(text, key + length + 1);
	else
		text->neighbours->listings[text->listing].is_damaged = true;
}

/* A description may go on for more lines, so the first of each field stands. */
static void set_once(struct lldp_text *text, const char **field, const char *value)
{
	if (!*field)
		*field = keep(text, value);
}

static void read_plain(struct lldp_text *text, const char *at)
{
	struct entry *entry = &text->entry;

	if (take(&at, "chassisid:") && take_id_type(&at, ' ')) {
		set_once(text, &entry->chassis_id, at);
	} else if (take(&at, "sysname:")) {
		set_once(text, &entry->name, at);
	} else if (!entry->port_id && take(&at, "portid:")) {
		entry->port_id_type = take_id_type(&at, ' ');
		entry->port_id = keep_port_id(text, at);
	} else if (take(&at, "portdescr:")) {
		set_once(text, &entry->port_description, at);
	} else if (take(&at, "mau oper type:")) {
		set_once(text, &entry->medium, at);
	} else if (take(&at, "capability:") && strstr(at, ", on")) {
		entry->capabilities |= capabilities_in(at);
	}
}

/*
 * Takes "Interface:", and sets `via` to what follows ", via:", or NULL. Returns where the name
 * ends. From lldpd 1.0.21 an alias may come first, and it may hold anything.
 */
static const char *take_interface(const char **at, const char **via)
{
	if (!take(at, "interface:"))
		return NULL;
	*at = skip_blanks(*at);

	const char *end = *at + strcspn(*at, ",");

	*via = NULL;
	for (const char *comma = end; comma && *comma; comma = strchr(comma + 1, ',')) {
		const char *next = comma + 1;

		if (take(&next, "via:"))
			*via = next;
	}
	return end;
}

bool is_lldpd_line(const char *line)
{
	const char *via;

	if (take(&line, "lldp."))
		return end_of_interface(line);
	return take(&line, "local-chassis.") || take(&line, "local chassis:") ||
	       take(&line, "lldp neighbors:") || take(&line, "lldp interfaces:") ||
	       (take_interface(&line, &via) && via);
}

void read_lldpd_line(struct lldp_text *text, const char *line)
{
	const char *via, *end;
	bool is_key = take(&line, "lldp.");

	if (is_key) {
		read_keyvalue(text, line);
	} else if (take(&line, "local-chassis.")) {
		start_entry(text, "", NULL);
		read_key(text, line);
	} else if (take(&line, "local chassis:")) {
		start_entry(text, "", NULL);
	} else if ((end = take_interface(&line, &via))) {
		start_entry(text, keep_until(text, line, end),
			    via ? keep_until(text, via, via + strcspn(via, ",")) : NULL);
	} else if (take(&line, "lldp neighbors:")) {
		start_pass(text);
	} else {
		read_plain(text, line);
	}
	text->follows_key = is_key;
}
