#include "fabric/replies/framing.h"

#include "base/hostlist.h"
#include "base/parse.h"

size_t frame_list_length(const char *text)
{
	size_t length = 0;

	while (is_letter(text[length]) || is_digit(text[length]) ||
	       (text[length] && strchr("-_.,[]@", text[length])))
		length++;
	return length;
}

const char *frame_after_list(const char *text)
{
	const char *end = text + frame_list_length(text), *at = end;
	int count;

	return take(&at, "(") && take_number(&at, INT32_MAX, &count) && take(&at, ")") ? at : end;
}

bool text_add_frame_hosts(struct text *text, const char *list, size_t length)
{
	size_t name_start = text->length;

	for (const char *at = list; at < list + length; at++) {
		if (*at == '@' && text->length == name_start)
			return false;
		if (*at == '@')
			text->length = name_start;
		else
			text_add_char(text, *at);
		if (*at == ',')
			name_start = text->length;
	}
	return true;
}

/* "clush: gb07: exited with exit code 255", or "pdsh@head: gb07: ..." */
static bool read_complaint(const char *line, struct frame *frame)
{
	if (take(&line, "pdsh@"))
		line += frame_list_length(line);
	else if (!take(&line, "clush"))
		return false;
	if (!take(&line, ":"))
		return false;
	line = skip_blanks(line);
	*frame = (struct frame){*frame_after_list(line) == ':' ? line : "", .failed = true};
	return true;
}

#define ANSIBLE_REFUSAL                                                                            \
	"this is ansible's JSON or a playbook's log, in which the output is quoted; "              \
	"run 'ansible HOSTS -a COMMAND'"

/* "gb01 | CHANGED | rc=0 >>", or "gb07 | UNREACHABLE! => {" */
static bool read_ansible(const char *line, struct frame *frame)
{
	const char *at = line + frame_list_length(line);
	int status;

	if (at == line || !is_blank(*at) || !take(&at, "|"))
		return false;
	*frame = (struct frame){line, .effect = OUTPUT_FOLLOWS};
	if (take(&at, "unreachable!") || take(&at, "failed!") || take(&at, "skipped")) {
		frame->failed = true;
		frame->effect = COMPLAINT_FOLLOWS;
		return true;
	}
	frame->failed = take(&at, "failed");
	if (!frame->failed && !take(&at, "changed") && !take(&at, "success"))
		return false;
	if (!take(&at, "|") || !take(&at, "rc="))
		frame->refusal = ANSIBLE_REFUSAL;
	else if (take(&at, "-"), !take_number(&at, INT32_MAX, &status) || !take(&at, ">>"))
		frame->refusal = "ansible has put the output on one line; leave out its -o";
	return true;
}

static bool read_playbook(const char *line, struct frame *frame)
{
	*frame = (struct frame){"", .refusal = ANSIBLE_REFUSAL};
	if (*line == '{')
		return strstr(line, "\"stdout_lines\":");
	return (take(&line, "play [") || take(&line, "task [")) && strstr(line, "] ***");
}

/* "[1] 03:17:02 [SUCCESS] gb01", or "[2] 03:17:02 [FAILURE] root@gb07:22 Timed out" */
static bool read_pssh(const char *line, struct frame *frame)
{
	int number;

	if (!take(&line, "[") || !take_number(&line, INT32_MAX, &number) || !take(&line, "]"))
		return false;
	line += strspn(line, " \t0123456789:");

	bool failed = take(&line, "[failure]");

	if (!failed && !take(&line, "[success]"))
		return false;
	*frame = (struct frame){skip_blanks(line), failed, OUTPUT_FOLLOWS};
	return true;
}

bool read_frame(const char *line, struct frame *frame)
{
	static bool (*const readers[])(const char *, struct frame *) = {
		read_complaint, read_ansible, read_playbook, read_pssh};

	for (int i = 0; i < COUNT_OF(readers); i++)
		if (readers[i](line, frame))
			return true;
	return false;
}

const char *host_in_heading(struct arena *arena, const char *line)
{
	static const char decoration[] = " \t#*:<=>[]-";
	static const char *const words[] = {"hostname", "host", "node"};

	line += strspn(line, decoration);
	for (int i = 0; i < COUNT_OF(words); i++) {
		const char *at = line;

		if (take(&at, words[i]) && *at && strchr(" \t:=", *at))
			line = at + strspn(at, decoration);
	}

	const char *end = line + strcspn(line, " \t#*:<=>[]");
	size_t length = strcspn(line, ". \t#*:<=>[]");

	if (!is_letter(*line) || end[strspn(end, decoration)] ||
	    strcspn(line, "0123456789") >= length)
		return NULL;

	const char *name = arena_copy(arena, line, length);

	return is_host_name(name) ? name : NULL;
}

bool tells_of_no_contact(const char *line)
{
	static const char *const phrases[] = {"ssh: ",	      "code 255",
					      "UNREACHABLE!", "command timeout",
					      "Timed out",    "Minion did not return"};

	for (int i = 0; i < COUNT_OF(phrases); i++)
		if (strstr(line, phrases[i]))
			return true;
	return false;
}

char *frame_within(char *line)
{
	struct frame frame;

	for (char *at = line + 1; (at = strchr(at, '[')); at++)
		if (read_pssh(at, &frame))
			return at;
	return NULL;
}
