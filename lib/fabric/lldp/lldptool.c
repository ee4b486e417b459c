/*
 * The output of lldpad's 'lldptool -t -n -i PORT', below a line that names the port:
 *
 *   Interface: ens1
 *   Chassis ID TLV
 *           MAC: 02:00:00:00:01:01
 *   Port ID TLV
 *           Ifname: swp1
 */
#include <stdio.h>

#include "base/parse.h"
#include "fabric/lldp/formats.h"
#include "fabric/named/port_names.h"
#include "fabric/named/spelling.h"

enum tlv { NO_TLV, CHASSIS_ID, PORT_ID, PORT_DESCRIPTION, NAME, DESCRIPTION, OTHER_TLV };

/* Linux allows no longer name. */
enum { INTERFACE_LIMIT = 15 };

#define DECORATION " \t#*+-:<=>[]"

static enum tlv tlv_titled(const char *line)
{
	const char *end = strstr(line, " TLV");

	if (!end || *skip_blanks(end + strlen(" TLV")))
		return NO_TLV;
	return take(&line, "chassis id")	   ? CHASSIS_ID
	       : take(&line, "port id")		   ? PORT_ID
	       : take(&line, "port description")   ? PORT_DESCRIPTION
	       : take(&line, "system name")	   ? NAME
	       : take(&line, "system description") ? DESCRIPTION
						   : OTHER_TLV;
}

bool is_lldptool_line(const char *line)
{
	return take(&line, "chassis id tlv") && !*skip_blanks(line);
}

/* What follows -i, or a group of options such as -tni, in a command that was saved too. */
static const char *interface_argument(const char *command)
{
	for (const char *at = command; (at = strstr(at, " -"));) {
		at += 2 + strspn(at + 2, "tn");
		if (*at == 'i')
			return skip_blanks(at + 1);
	}
	return "";
}

const char *lldptool_interface_in(struct neighbours *neighbours, const char *line,
				  const char *named_before)
{
	const char *command = strstr(line, "lldptool "), *at = line + strspn(line, DECORATION);
	char name[INTERFACE_LIMIT + 1];

	if (!*at)
		return named_before;

	bool is_said = command || take(&at, "interface") || take(&at, "device");

	at = command ? interface_argument(command) : at + strspn(at, DECORATION);

	size_t length = strcspn(at, " \t#*:<=>[]$");

	if (length == 0 || length > INTERFACE_LIMIT ||
	    (!command && at[length + strspn(at + length, DECORATION)]))
		return NULL;
	snprintf(name, sizeof name, "%.*s", (int)length, at);

	/* A word alone may as well be a host's name. */
	return is_said || (strpbrk(name, "0123456789") && kind_from_label(name) != KIND_ABSENT)
		       ? neighbours_keep(neighbours, name)
		       : NULL;
}

static void start_entry(struct lldp_text *text)
{
	lldp_finish_text(text);
	text->neighbours->listings[text->listing].pass++;
	text->lacks_interface |= !text->next_interface;
	text->entry =
		(struct entry){text->next_interface ? text->next_interface : UNKNOWN_PORT, "LLDP"};
	text->next_interface = NULL;
	text->entry_count++;
}

/* An ID follows its type, as in "Ifname: swp1". */
static const char *keep_id(struct lldp_text *text, const char *line)
{
	const char *colon = strchr(line, ':');

	return neighbours_keep(text->neighbours, colon && !text->is_cut ? colon + 1 : "");
}

static void read_first_value(struct lldp_text *text, const char *line)
{
	struct entry *entry = &text->entry;

	if (text->tlv == CHASSIS_ID) {
		entry->chassis_id = keep_id(text, line);
	} else if (text->tlv == PORT_ID) {
		entry->port_id = keep_id(text, line);
		entry->port_id_type = take(&line, "ifname:") ? "ifname" : NULL;
	} else if (text->tlv == PORT_DESCRIPTION) {
		entry->port_description = neighbours_keep(text->neighbours, line);
	} else if (text->tlv == NAME) {
		entry->name = neighbours_keep(text->neighbours, line);
	}
}

void read_lldptool_line(struct lldp_text *text, const char *line)
{
	enum tlv tlv = tlv_titled(line);

	if (tlv == CHASSIS_ID)
		start_entry(text);
	if (tlv != NO_TLV) {
		text->tlv = tlv;
		text->has_value = tlv >= DESCRIPTION;
	} else if (!text->has_value) {
		read_first_value(text, line);
		text->has_value = true;
	} else if (take(&line, "enabled capabilities:")) {
		text->entry.capabilities = capabilities_in(line);
	} else if (take(&line, "mau type:")) {
		text->entry.medium = neighbours_keep(text->neighbours, line);
	} else if (text->tlv != DESCRIPTION || take(&(const char *){line}, "interface:")) {
		text->next_interface =
			lldptool_interface_in(text->neighbours, line, text->next_interface);
	}
}
