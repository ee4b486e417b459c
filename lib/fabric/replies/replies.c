#include "fabric/replies/replies.h"

#include "base/file_kind.h"
#include "base/hostlist.h"
#include "base/parse.h"
#include "fabric/replies/framing.h"

#define DIGITS "0123456789"

/* Forty times the XML of a host with eight GPUs, and the JSON of 4,000 neighbours. */
enum { DOCUMENT_LIMIT = 16 * 1024 * 1024 };

/*
 * A line under a hostlist is read once for each host. This many bytes of such repeats are 10 kB for
 * each of 50,000 hosts. However short a line is, it costs as much as LINE_COST bytes.
 */
enum { REPEAT_LIMIT = 512 * 1024 * 1024, LINE_COST = 32 };

/* Room for a prompt and a legend above the line that shows what a host printed. */
enum { LINES_TO_TELL_FORM = 12 };

/* Around a heading, clush puts 15 dashes and dshbak 16. */
enum { FEWEST_DASHES = 15, MOST_DASHES = 16 };

struct file {
	struct replies *replies;
	struct input *input;
	struct arena arena;
	struct names hosts; /* "" stands for the file's own */
	struct reply **at;  /* by host */
	struct ints owners; /* of the lines that have no prefix */
	enum { NO_OUTPUT, BARE_OUTPUT, PREFIXED_OUTPUT } seen; /* since they were set */
	bool has_frames, is_cut; /* the second is about the current line */
	size_t repeated;

	/* The last hostlist that was expanded. */
	struct text list;
	struct ints listed;

	enum { NO_HEADING, AFTER_DASHES, AFTER_HOSTS } heading;
	struct text heading_hosts;

	/* Salt puts "gb01:" above the output, and indents that. */
	struct text held; /* such a line, until the next shows what it is */
	size_t held_indent;
	bool is_salt;
};

static int add_host(struct file *file, const char *key, const char *name)
{
	int count = file->hosts.count, host = names_add(&file->hosts, key);

	if (host < count)
		return host;
	file->at = arena_grow(&file->arena, file->at, (size_t)count + 1, sizeof(struct reply *));

	struct reply *reply = file->at[host] = arena_alloc(&file->arena, 1, sizeof *reply);

	reply->host = name ? arena_strdup(&file->arena, name) : NULL;
	reply->is_framed = *key;
	reply->state = arena_alloc(&file->arena, 1, file->replies->format->state_size);
	reply->document.arena = &reply->memory;
	return host;
}

static bool is_number(const char *name)
{
	return !name[strspn(name, DIGITS)];
}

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

/* Sets file->listed, which stays empty where the text is no hostlist. */
static bool expand(struct file *file, const char *list, size_t length)
{
	struct arena scratch = {0};
	struct strings names = {0};

	if (file->list.length == length && memcmp(file->list.bytes, list, length) == 0)
		return true;
	file->list.length = file->listed.count = 0;
	text_add_bytes(&file->list, list, length);

	struct text hosts = {.arena = &scratch};
	bool has_group = !text_add_frame_hosts(&hosts, list, length);
	const char *fault =
		has_group ? NULL : hostlist_expand(&scratch, text_string(&hosts), &names);

	for (int i = 0; !fault && i < names.count; i++)
		if (is_host_name(names.at[i]))
			ints_add(&file->arena, &file->listed,
				 add_host(file, names.at[i], names.at[i]));
	file->repeated += (size_t)names.count * LINE_COST * (names.count > 1);
	arena_free(&scratch);
	if (has_group)
		return input_error(file->input, "clush has named a group in place of its hosts; "
						"leave out its -r");
	if (fault == hostlist_too_long || file->hosts.count > HOSTLIST_NAME_LIMIT)
		return input_error(file->input, "past the limit of 1,000,000 hosts");
	return file->repeated <= REPEAT_LIMIT ||
	       input_error(file->input, "past the limit of 512 MiB for what hostlists repeat");
}

static bool hand_over(struct file *file, struct ints hosts, const char *line)
{
	const struct reply_format *format = file->replies->format;

	if (hosts.count > 1)
		file->repeated += (size_t)(hosts.count - 1) * (strlen(line) + LINE_COST);
	if (file->repeated > REPEAT_LIMIT)
		return input_error(file->input,
				   "past the limit of 512 MiB for what hostlists repeat");
	for (int i = 0; i < hosts.count && *skip_blanks(line); i++) {
		struct reply *reply = file->at[hosts.at[i]];

		reply->answered = reply->answered || format->is_output(line);
		reply->is_cut = file->is_cut;
		if (!reply->answered && !reply->kind && is_letter(*skip_blanks(line)) &&
		    reply->other_lines++ < LINES_TO_TELL_FORM)
			reply->kind = file_kind_of(line);
		if (!format->read_line(file->replies->reader, reply, line))
			return false;
	}
	return true;
}

/* The lines that follow are those of file->listed, or where `listen` is false, nobody's. */
static void start_block(struct file *file, bool listen)
{
	file->owners.count = 0;
	for (int i = 0; listen && i < file->listed.count; i++)
		ints_add(&file->arena, &file->owners, file->listed.at[i]);
	file->seen = NO_OUTPUT;
	file->is_salt = false;
}

static bool follow_frame(struct file *file, struct frame frame)
{
	if (frame.refusal)
		return input_error(file->input, "%s", frame.refusal);
	if (!expand(file, frame.hosts, frame_list_length(frame.hosts)))
		return false;
	for (int i = 0; i < file->listed.count; i++)
		file->at[file->listed.at[i]]->failed |= frame.failed;
	if (frame.effect != KEEPS_OWNERS) {
		start_block(file, frame.effect == OUTPUT_FOLLOWS);
		file->has_frames = true;
	}
	return true;
}

static bool is_dashes(const char *line)
{
	size_t count = strspn(line, "-");

	return count >= FEWEST_DASHES && count <= MOST_DASHES && !*skip_blanks(line + count);
}

static bool read_dashes(struct file *file)
{
	bool closes = file->heading == AFTER_HOSTS;

	file->heading = closes ? NO_HEADING : AFTER_DASHES;
	if (!closes)
		return true;
	if (!expand(file, file->heading_hosts.bytes, file->heading_hosts.length))
		return false;
	start_block(file, true);
	return true;
}

static bool take_heading_hosts(struct file *file, const char *line)
{
	bool fits = file->heading == AFTER_DASHES && frame_list_length(line) > 0 &&
		    !*skip_blanks(frame_after_list(line));

	file->heading = fits ? AFTER_HOSTS : NO_HEADING;
	file->heading_hosts.length = 0;
	if (fits)
		text_add_bytes(&file->heading_hosts, line, frame_list_length(line));
	return fits;
}

/*
 * Whether the line's first `length` bytes are hosts before a colon. "Warning:" and "Interface:"
 * look the same, so a word with no digit counts only once output has followed it. Within output
 * that has no prefixes, so does "IPv4:".
 */
static bool has_prefix(const struct file *file, char *line, size_t length)
{
	const char *rest = line + length + 1;

	if (length == 0 || line[length] != ':' || (*rest && !is_blank(*rest)))
		return false;
	line[length] = '\0';

	const char *name = strchr(line, '@') ? strchr(line, '@') + 1 : line;
	bool is_numbered = strpbrk(name, DIGITS) && !is_number(name);
	bool is_host = file->seen == BARE_OUTPUT
			       ? is_numbered && file->replies->format->is_output(rest)
			       : is_numbered || names_find(&file->hosts, name) != NONE ||
					 file->replies->format->is_output(rest);

	line[length] = ':';
	return is_host;
}

static bool read_prefixed(struct file *file, const char *line, size_t length)
{
	const char *rest = line + length + 1 + (line[length + 1] != '\0');

	if (strspn(line, DIGITS) == length)
		return input_error(
			file->input,
			"this line starts with a task's number, as from 'srun -l', where "
			"its host's name is needed; " GATHER_IT);
	if (file->seen != PREFIXED_OUTPUT && file->replies->format->is_output(rest))
		file->seen = PREFIXED_OUTPUT;
	return expand(file, line, length) && hand_over(file, file->listed, rest);
}

static bool read_bare(struct file *file, const char *line)
{
	const char *start = skip_blanks(line);
	bool is_outside = file->is_salt && (size_t)(start - line) <= file->held_indent;

	if ((file->seen != BARE_OUTPUT || is_outside) && file->replies->format->is_output(line)) {
		if (file->seen == PREFIXED_OUTPUT || is_outside)
			return input_error(
				file->input,
				"this line names no host, as the lines above it do; " GATHER_IT);
		file->seen = BARE_OUTPUT;
	}
	if (file->is_salt && take(&start, "minion did not return") && file->owners.count > 0)
		file->at[file->owners.at[0]]->failed = true;
	return is_outside || hand_over(file, file->owners, line);
}

static bool may_be_salt(const struct file *file, const char *start, size_t length)
{
	return length > 0 && start[length] == ':' && !*skip_blanks(start + length + 1) &&
	       (file->is_salt || file->seen == NO_OUTPUT);
}

/* The held line is salt's if the next is indented, and else the empty line of a host, or text. */
static bool settle_held(struct file *file, size_t next_indent, bool next_has_prefix)
{
	char *held = text_string(&file->held);
	size_t length = frame_list_length(held);
	bool is_salt = file->is_salt || next_indent > file->held_indent;

	file->held.length = 0;
	if (!is_salt && !next_has_prefix)
		return read_bare(file, held);
	if (!is_salt)
		return !has_prefix(file, held, length) || read_prefixed(file, held, length);
	if (!expand(file, held, length))
		return false;
	start_block(file, true);
	file->is_salt = true;
	return true;
}

static bool read_line(struct file *file, char *line)
{
	char *start = line + strspn(line, " \t");
	size_t indent = (size_t)(start - line), length = frame_list_length(start);
	struct frame frame;

	if (!*start)
		return true;
	if (file->held.length > 0 && !settle_held(file, indent, has_prefix(file, start, length)))
		return false;
	if (file->is_salt && indent > file->held_indent)
		return read_bare(file, line);
	if (read_frame(start, &frame))
		return follow_frame(file, frame);
	if (is_dashes(start))
		return read_dashes(file);
	if (take_heading_hosts(file, start))
		return true;
	if (may_be_salt(file, start, length)) {
		text_add(&file->held, start);
		file->held_indent = indent;
		return true;
	}
	if (has_prefix(file, start, length))
		return read_prefixed(file, start, length);
	return read_bare(file, line);
}

/* pssh adds no newline to output that a timeout has cut. */
static bool read_lines(struct file *file)
{
	for (char *line; (line = input_line(file->input));) {
		remove_display_codes(line);

		char *next = file->has_frames && *line ? frame_within(line) : NULL;

		file->is_cut = next || file->input->unfinished;
		if (next)
			*next = '\0';
		if (!read_line(file, line))
			return false;
		if (next)
			*next = '[';
		if (next && !read_line(file, next))
			return false;
	}
	return !file->input->failed && (file->held.length == 0 || settle_held(file, 0, true));
}

/* A form of the command's output that is known and not read, such as a table for people. */
static bool check_form(const struct file *file, const struct reply *reply)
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

static bool has_recognized_reply(const struct file *file)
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

static bool finish_file(struct file *file)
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
	return first < end || report_error(file->input->report, "%s", replies->refusal);
}

bool replies_read(struct replies *replies, struct input *input)
{
	struct file file = {.replies = replies, .input = input};

	replies->input = input;
	file.hosts.arena = file.list.arena = file.heading_hosts.arena = file.held.arena =
		&file.arena;
	text_reserve(&file.list, 0);
	ints_add(&file.arena, &file.owners, add_host(&file, "", host_of_file(&file.arena, input)));

	bool ok = read_lines(&file) && finish_file(&file);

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
