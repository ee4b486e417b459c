#include "fabric/replies/replies.h"

#include "base/file_kind.h"
#include "base/hostlist.h"
#include "base/parse.h"
#include "fabric/replies/gathered.h"

/* Forty times the XML of a host with eight GPUs, and the JSON of 4,000 neighbours. */
enum { DOCUMENT_LIMIT = 16 * 1024 * 1024 };

/* The base name up to its first dot. That of a pipe, such as /dev/fd/63, is no host's. */
static const char *host_of_file(struct arena *arena, const struct input *input)
{
	const char *tail = path_tail(input->name);
	const char *start = strchr(tail, '@') ? strchr(tail, '@') + 1 : tail; /* as from pssh -o */
	const char *name = arena_copy(arena, start, strcspn(start, "."));

	return is_host_name(name) && !is_number(name) && strcmp(input->name, "/dev/stdin") != 0
		       ? name
		       : NULL;
}

/* A form of the command's output that is known and not read, such as a table for people. */
static bool check_form(const struct gathered *file, const struct reply *reply)
{
	const struct file_kind *kind = reply->answered ? NULL : reply->kind;
	const char *command = file->replies->format->command;

	if (!kind || !strstr(kind->reader, command))
		return true;
	if (strcmp(kind->reader, command) == 0)
		return report_error(file->input->report,
				    "%s: this looks like %s, but something that is not understood "
				    "starts its lines, or fields are missing; " GATHER_IT,
				    file->input->name, kind->name);
	return report_error(file->input->report, "%s: %s%s is %s; %s %s", file->input->name,
			    reply->is_framed ? "the output of " : "this",
			    reply->is_framed ? reply->host : "", kind->name, kind->advice,
			    kind->reader);
}

/* The file's name is no host's if a heading above the output names another. */
static bool check_heading(const struct gathered *file)
{
	const struct reply *own = file->at[0];

	return !own->answered || !own->heading ||
	       report_error(
		       file->input->report,
		       "%s: a heading names %.60s, but this framing is not understood; " GATHER_IT
		       ", or give each system a file that is named after it",
		       file->input->name, own->heading);
}

static bool has_recognized_reply(const struct gathered *file)
{
	for (int host = 0; host < file->hosts.count; host++)
		if (file->at[host]->answered || file->at[host]->failed)
			return true;
	return false;
}

/* Keeps the reason, for the case that no other file is better. */
static void keep_refusal(struct replies *replies, struct input *input)
{
	struct report *report = input->report, aside = {.arena = report->arena};

	input->report = &aside;
	input->kind = NULL;
	input_refuse(input, replies->format->expected);
	input->report = report;
	replies->refusal = replies->refusal ? replies->refusal : aside.error;
}

static bool finish_file(struct gathered *file)
{
	struct replies *replies = file->replies;
	bool recognized = has_recognized_reply(file);
	int first = !file->at[0]->answered && (recognized || !file->at[0]->host);
	int end = recognized ? file->hosts.count : 1;

	if (!recognized && file->input->kind)
		file->at[0]->kind = file->input->kind;
	for (int host = file->hosts.count - 1; host >= (recognized ? 1 : 0); host--)
		if (!check_form(file, file->at[host]))
			return false;
	if (!recognized && input_is_foreign(file->input, replies->format->command))
		return input_refuse(file->input, replies->format->expected);
	if (!recognized)
		keep_refusal(replies, file->input);
	replies->recognized |= recognized;
	for (int host = first; host < end; host++)
		if (!replies->format->finish(replies->reader, file->at[host]))
			return false;
	return first < end ? check_heading(file)
			   : report_error(file->input->report, "%s", replies->refusal);
}

bool replies_read(struct replies *replies, struct input *input)
{
	struct gathered file = {.replies = replies, .input = input};

	replies->input = input;
	file.hosts.arena = file.list.arena = file.heading_hosts.arena = file.held.arena =
		&file.arena;
	text_reserve(&file.list, 0);
	ints_add(&file.arena, &file.owners,
		 gathered_add_host(&file, "", host_of_file(&file.arena, input)));

	bool ok = gathered_read_lines(&file) && finish_file(&file);

	for (int host = 0; host < file.hosts.count; host++)
		reply_drop_document(file.at[host]);
	arena_free(&file.arena);
	return ok;
}

bool replies_check(const struct replies *replies, struct report *report)
{
	return replies->recognized || report_error(report, "%s", replies->refusal);
}

bool reply_keep_line(struct reply *reply, const char *line, struct input *input)
{
	text_add(&reply->document, skip_blanks(line));
	text_add_char(&reply->document, '\n');
	return reply->document.length <= DOCUMENT_LIMIT ||
	       input_error(input, "past the limit of 16 MiB for one host's output");
}

void reply_drop_document(struct reply *reply)
{
	arena_free(&reply->memory);
	reply->document = (struct text){.arena = &reply->memory};
}

void replies_note_off(struct report *report, struct strings hosts)
{
	strings_sort_unique(&hosts);
	if (hosts.count > 0)
		report_note(report, "hosts that could not be reached (%d): %s", hosts.count,
			    hostlist_brief(report->arena, hosts));
}

bool reply_refuse_nameless(struct input *input)
{
	return report_error(input->report,
			    "%s: nothing says which host this output is from; " GATHER_IT
			    ", or save it in a file that is named after the host",
			    input->name);
}

bool reply_refuse_several(struct input *input)
{
	return report_error(
		input->report,
		"%s: this is the output of several systems, and what tells them apart is "
		"missing or not understood; " GATHER_IT ", or give each system a file of its own",
		input->name);
}
