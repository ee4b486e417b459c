#include "fabric/replies/replies.h"

#include "base/file_kind.h"
#include "base/hostlist.h"
#include "base/parse.h"

#define DIGITS "0123456789"

/* Forty times the XML of a host with eight GPUs, and the JSON of 4,000 neighbours. */
enum { DOCUMENT_LIMIT = 16 * 1024 * 1024 };

/*
 * A line under a hostlist is read once for each host. This many bytes of such repeats are 10 kB for
 * each of 50,000 hosts. However short a line is, it costs as much as LINE_COST bytes.
 */
enum { REPEAT_LIMIT = 512 * 1024 * 1024, LINE_COST = 32 };

/* Around a heading, clush puts 15 dashes and dshbak 16. */
enum { FEWEST_DASHES = 15, MOST_DASHES = 16 };

struct file {
	struct replies *replies;
	struct input *input;
	struct arena arena;
	struct names hosts; /* "" stands for the file's own */
	struct reply **at;  /* by host */
	struct ints owners; /* of the lines that have no prefix */
	bool has_bare_output;
	size_t repeated;

	/* The last hostlist that was expanded. */
	struct text list;
	struct ints listed;

	enum { NO_HEADING, AFTER_DASHES, AFTER_HOSTS } heading;
	struct text heading_hosts;
};

static int add_host(struct file *file, const char *key, const char *name)
{
	int count = file->hosts.count, host = names_add(&file->hosts, key);

	if (host < count)
		return host;
	file->at = arena_grow(&file->arena, file->at, (size_t)count + 1, sizeof(struct reply *));

	struct reply *reply = file->at[host] = arena_alloc(&file->arena, 1, sizeof *reply);

	reply->host = name ? arena_strdup(&file->arena, name) : NULL;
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
	const char *name = arena_copy(arena, tail, strcspn(tail, "."));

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

	const char *fault = hostlist_expand(&scratch, text_string(&file->list), &names);

	for (int i = 0; !fault && i < names.count; i++)
		if (is_host_name(names.at[i]))
			ints_add(&file->arena, &file->listed,
				 add_host(file, names.at[i], names.at[i]));
	file->repeated += (size_t)names.count * LINE_COST * (names.count > 1);
	arena_free(&scratch);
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
		if (!format->read_line(file->replies->reader, reply, line))
			return false;
	}
	return true;
}

/* The length of the hostlist that `text` may start with. */
static size_t list_length(const char *text)
{
	size_t length = 0;

	while (is_letter(text[length]) || is_digit(text[length]) ||
	       (text[length] && strchr("-_.,[]", text[length])))
		length++;
	return length;
}

/* What follows "gb[01-03]" or "gb[01-03] (3)". */
static const char *after_list(const char *text)
{
	const char *end = text + list_length(text), *at = end;
	int count;

	return take(&at, "(") && take_number(&at, INT32_MAX, &count) && take(&at, ")") ? at : end;
}

/* The hosts in "clush: gb07: exited with exit code 255" or "pdsh@head: gb07: ...", or NULL. */
static const char *hosts_that_failed(const char *line)
{
	if (take(&line, "pdsh@"))
		line += list_length(line);
	else if (!take(&line, "clush"))
		return NULL;
	if (!take(&line, ":"))
		return NULL;
	line = skip_blanks(line);
	return list_length(line) > 0 && *after_list(line) == ':' ? line : "";
}

static bool read_failure(struct file *file, const char *hosts)
{
	if (!expand(file, hosts, list_length(hosts)))
		return false;
	for (int i = 0; i < file->listed.count; i++)
		file->at[file->listed.at[i]]->failed = true;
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
	file->owners.count = 0;
	for (int i = 0; i < file->listed.count; i++)
		ints_add(&file->arena, &file->owners, file->listed.at[i]);
	file->has_bare_output = false;
	return true;
}

static bool take_heading_hosts(struct file *file, const char *line)
{
	bool fits = file->heading == AFTER_DASHES && list_length(line) > 0 &&
		    !*skip_blanks(after_list(line));

	file->heading = fits ? AFTER_HOSTS : NO_HEADING;
	file->heading_hosts.length = 0;
	if (fits)
		text_add_bytes(&file->heading_hosts, line, list_length(line));
	return fits;
}

/*
 * Whether the line's first `length` bytes are hosts before a colon. "Warning:" and "Interface:"
 * look the same, so a word with no digit counts only once output has followed it.
 */
static bool has_prefix(const struct file *file, char *line, size_t length)
{
	const char *rest = line + length + 1;

	if (file->has_bare_output || length == 0 || line[length] != ':' ||
	    (*rest && !is_blank(*rest)))
		return false;
	line[length] = '\0';

	bool is_host = (strpbrk(line, DIGITS) && !is_number(line)) ||
		       names_find(&file->hosts, line) != NONE ||
		       file->replies->format->is_output(rest);

	line[length] = ':';
	return is_host;
}

static bool read_line(struct file *file, char *line)
{
	char *start = line + strspn(line, " \t");
	const char *failed = hosts_that_failed(line);
	size_t length = list_length(start);

	if (failed)
		return read_failure(file, failed);
	if (is_dashes(start))
		return read_dashes(file);
	if (!*start || take_heading_hosts(file, start))
		return true;
	if (!has_prefix(file, start, length)) {
		file->has_bare_output =
			file->has_bare_output || file->replies->format->is_output(line);
		return hand_over(file, file->owners, line);
	}
	if (strspn(start, DIGITS) == length)
		return input_error(
			file->input,
			"this line starts with a task's number, as from 'srun -l', where "
			"its host's name is needed; gather with clush or pdsh");
	return expand(file, start, length) &&
	       hand_over(file, file->listed, start + length + 1 + (start[length + 1] != '\0'));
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
	bool ok = true;

	replies->input = input;
	file.hosts.arena = file.list.arena = file.heading_hosts.arena = &file.arena;
	text_reserve(&file.list, 0);
	ints_add(&file.arena, &file.owners, add_host(&file, "", host_of_file(&file.arena, input)));
	for (char *line; ok && (line = input_line(input));) {
		remove_display_codes(line);
		ok = read_line(&file, line);
	}
	ok = ok && !input->failed && finish_file(&file);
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
			    "%s: nothing says which host this output is from; gather it with clush "
			    "or pdsh, or save it in a file that is named after the host",
			    input->name);
}
