/* gathered_read_lines(): whose each line is. */
#include "base/parse.h"
#include "fabric/replies/gathered.h"

/* Around a heading, clush puts 15 dashes and dshbak 16. */
enum { FEWEST_DASHES = 15, MOST_DASHES = 16 };

/* The lines that follow are those of file->listed, or where `listen` is false, nobody's. */
static void start_block(struct gathered *file, bool listen)
{
	file->owners.count = 0;
	for (int i = 0; listen && i < file->listed.count; i++)
		ints_add(&file->arena, &file->owners, file->listed.at[i]);
	file->seen = NO_OUTPUT;
	file->is_salt = false;
}

static bool follow_frame(struct gathered *file, const char *line, struct frame frame)
{
	bool is_off = frame.failed && tells_of_no_contact(line);

	if (frame.refusal)
		return input_error(file->input, "%s", frame.refusal);
	if (!gathered_expand(file, frame.hosts, frame_list_length(frame.hosts)))
		return false;
	for (int i = 0; frame.failed && i < file->listed.count; i++) {
		struct reply *reply = file->at[file->listed.at[i]];

		reply->failed = true;
		reply->is_off |= is_off && !reply->answered;
	}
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

static bool read_dashes(struct gathered *file)
{
	bool closes = file->heading == AFTER_HOSTS;

	file->heading = closes ? NO_HEADING : AFTER_DASHES;
	if (!closes)
		return true;
	if (!gathered_expand(file, file->heading_hosts.bytes, file->heading_hosts.length))
		return false;
	start_block(file, true);
	return true;
}

static bool take_heading_hosts(struct gathered *file, const char *line)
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
static bool has_prefix(const struct gathered *file, char *line, size_t length)
{
	const char *rest = line + length + 1;

	if (length == 0 || line[length] != ':' || (*rest && !is_blank(*rest)))
		return false;
	line[length] = '\0';

	const char *name = strchr(line, '@') ? strchr(line, '@') + 1 : line;
	bool is_numbered = strpbrk(name, DIGITS) && !is_number(name);
	bool is_host = file->seen == BARE_OUTPUT || (file->has_frames && file->seen == NO_OUTPUT)
			       ? is_numbered && file->replies->format->is_output(rest)
			       : is_numbered || names_find(&file->hosts, name) != NONE ||
					 file->replies->format->is_output(rest);

	line[length] = ':';
	return is_host;
}

static bool read_prefixed(struct gathered *file, const char *line, size_t length)
{
	const char *rest = line + length + 1 + (line[length + 1] != '\0');

	if (strspn(line, DIGITS) == length)
		return input_error(
			file->input,
			"this line starts with a task's number, as from 'srun -l', where "
			"its host's name is needed; " GATHER_IT);
	if (file->seen != PREFIXED_OUTPUT && file->replies->format->is_output(rest))
		file->seen = PREFIXED_OUTPUT;
	return gathered_expand(file, line, length) && gathered_hand_over(file, file->listed, rest);
}

static bool read_bare(struct gathered *file, const char *line)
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
	return is_outside || gathered_hand_over(file, file->owners, line);
}

static bool may_be_salt(const struct gathered *file, const char *start, size_t length)
{
	return length > 0 && start[length] == ':' && !*skip_blanks(start + length + 1) &&
	       (file->is_salt || file->seen == NO_OUTPUT);
}

/* The held line is salt's if the next is indented, and else the empty line of a host, or text. */
static bool settle_held(struct gathered *file, size_t next_indent, bool next_has_prefix)
{
	char *held = text_string(&file->held);
	size_t length = frame_list_length(held);
	bool is_salt = file->is_salt || next_indent > file->held_indent;

	file->held.length = 0;
	if (!is_salt && !next_has_prefix)
		return read_bare(file, held);
	if (!is_salt)
		return !has_prefix(file, held, length) || read_prefixed(file, held, length);
	if (!gathered_expand(file, held, length))
		return false;
	start_block(file, true);
	file->is_salt = true;
	return true;
}

static bool read_line(struct gathered *file, char *line)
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
		return follow_frame(file, start, frame);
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
bool gathered_read_lines(struct gathered *file)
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
