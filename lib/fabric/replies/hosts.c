/* The hosts of one file, and their replies. */
#include <strings.h>

#include "base/file_kind.h"
#include "base/hostlist.h"
#include "base/parse.h"
#include "fabric/named/port_names.h"
#include "fabric/replies/gathered.h"

/*
 * A line under a hostlist is read once for each host. This many bytes of such repeats are 10 kB for
 * each of 50,000 hosts. However short a line is, it costs as much as LINE_COST bytes.
 */
enum { REPEAT_LIMIT = 512 * 1024 * 1024, LINE_COST = 32 };

/* Room for a prompt and a legend above the line that shows what a host printed. */
enum { LINES_TO_TELL_FORM = 12 };

int gathered_add_host(struct gathered *file, const char *key, const char *name)
{
	int count = file->hosts.count, host = names_add(&file->hosts, key);

	if (host < count)
		return host;
	file->at = arena_grow(&file->arena, file->at, (size_t)count + 1, sizeof(struct reply *));

	struct reply *reply = file->at[host] = arena_alloc(&file->arena, 1, sizeof *reply);

	reply->host = name ? arena_strdup(&file->arena, name) : NULL;
	reply->is_framed = host > 0;
	reply->state = arena_alloc(&file->arena, 1, file->replies->format->state_size);
	reply->document.arena = &reply->memory;
	return host;
}

static void add_listed(struct gathered *file, const char *name)
{
	ints_add(&file->arena, &file->listed, gathered_add_host(file, name, name));
}

static bool check_limits(struct gathered *file, const char *fault)
{
	if (fault == hostlist_too_long || file->hosts.count > HOSTLIST_NAME_LIMIT)
		return input_error(file->input, "past the limit of 1,000,000 hosts");
	return file->repeated <= REPEAT_LIMIT ||
	       input_error(file->input, "past the limit of 512 MiB for what hostlists repeat");
}

bool gathered_expand(struct gathered *file, const char *list, size_t length)
{
	struct arena scratch = {0};
	struct strings names = {0};

	if (file->list.length == length && memcmp(file->list.bytes, list, length) == 0)
		return true;
	file->list.length = file->listed.count = 0;
	text_add_bytes(&file->list, list, length);

	/* Most lists are one name, and working memory for each would double the time. */
	if (is_host_name(text_string(&file->list))) {
		add_listed(file, file->list.bytes);
		return check_limits(file, NULL);
	}

	struct text hosts = {.arena = &scratch};
	bool has_group = !text_add_frame_hosts(&hosts, list, length);
	const char *fault =
		has_group ? NULL : hostlist_expand(&scratch, text_string(&hosts), &names);

	for (int i = 0; !fault && i < names.count; i++)
		if (is_host_name(names.at[i]))
			add_listed(file, names.at[i]);
	file->repeated += (size_t)names.count * LINE_COST * (names.count > 1);
	arena_free(&scratch);
	if (has_group)
		return input_error(file->input, "clush has named a group in place of its hosts; "
						"leave out its -r");
	return check_limits(file, fault);
}

/* What a line that is not output says. It is worked out once, however many hosts it is for. */
struct meaning {
	bool is_known, is_off;
	const struct file_kind *kind;
};

static void take_other_line(struct reply *reply, const char *line, struct meaning *meaning)
{
	if (!meaning->is_known) {
		bool may_tell = reply->is_framed && *skip_blanks(line) != '-' &&
				reply->other_lines < LINES_TO_TELL_FORM;

		*meaning = (struct meaning){true, tells_of_no_contact(line),
					    may_tell ? file_kind_of(line) : NULL};
	}
	reply->other_lines++;
	reply->kind = reply->kind ? reply->kind : meaning->kind;
	reply->is_off |= meaning->is_off;
	reply->failed |= meaning->is_off && reply->is_framed;
}

/* The file cn01 may be headed by cn01-data, or for lldptool by the name of a port. */
static void look_for_heading(struct gathered *file, struct reply *reply, const char *line)
{
	if (reply->is_framed || !reply->host || reply->heading ||
	    reply->other_lines >= LINES_TO_TELL_FORM)
		return;

	const char *name = host_in_heading(&file->arena, line);
	size_t length = strlen(reply->host);

	if (!name || kind_from_label(name) != KIND_ABSENT)
		return;
	if (strncasecmp(name, reply->host, length) != 0 || (name[length] && name[length] != '-'))
		reply->heading = name;
}

bool gathered_hand_over(struct gathered *file, struct ints hosts, const char *line)
{
	const struct reply_format *format = file->replies->format;
	struct meaning meaning = {0};

	if (hosts.count > 1)
		file->repeated += (size_t)(hosts.count - 1) * (strlen(line) + LINE_COST);
	if (!check_limits(file, NULL))
		return false;
	for (int i = 0; i < hosts.count && *skip_blanks(line); i++) {
		struct reply *reply = file->at[hosts.at[i]];

		reply->answered = reply->answered || format->is_output(line);
		reply->is_cut = file->is_cut;
		if (reply->answered) {
			reply->is_off = false;
		} else {
			look_for_heading(file, reply, line);
			take_other_line(reply, line, &meaning);
		}
		if (!format->read_line(file->replies->reader, reply, line))
			return false;
	}
	return true;
}
