#include "base/input.h"

#include <errno.h>
#include <limits.h>

#include "base/file_kind.h"
#include "base/hostlist.h"
#include "base/parse.h"

/* A pipe's capacity, so that the reader works while the writer does. */
enum { READ_SIZE = 64 * 1024 };

/* Room for a login banner and a prompt above the lines that show a file's kind. */
enum { LINES_TO_TELL_KIND = 100 };

void input_from_stream(struct input *input, FILE *file, const char *name, struct report *report)
{
	*input = (struct input){.name = name, .report = report, .file = file, .blank = true};
	input->buffer = arena_grow(&input->memory, NULL, 1, 1);
	input->buffer[0] = '\0';
}

bool input_open(struct input *input, const char *path, struct report *report)
{
	bool standard = strcmp(path, "-") == 0;
	FILE *file = standard ? stdin : fopen(path, "r");

	*input = (struct input){0};
	if (!file)
		return report_error(report, "%s: %s", path, strerror(errno));
	input_from_stream(input, file, standard ? "standard input" : path, report);
	return true;
}

void input_close(struct input *input)
{
	if (input->file && input->file != stdin)
		fclose(input->file);
	input->file = NULL;
	arena_free(&input->memory);
}

static char *fail(struct input *input, const char *why)
{
	input->failed = true;
	report_error(input->report, "%s: %s", input->name, why);
	return NULL;
}

/* Moves the unread bytes to the front, reads more, and puts a NUL after them. */
static void refill(struct input *input)
{
	size_t kept = input->end - input->start;

	if (input->start > 0)
		memmove(input->buffer, input->buffer + input->start, kept);
	input->buffer = arena_grow(&input->memory, input->buffer, kept + READ_SIZE + 1, 1);

	size_t got = fread(input->buffer + kept, 1, READ_SIZE, input->file);

	input->start = 0;
	input->end = kept + got;
	input->buffer[input->end] = '\0';
	input->has_returns |= memchr(input->buffer + kept, '\r', got) != NULL;
	input->at_end = got < READ_SIZE;
	if (ferror(input->file))
		fail(input, strerror(errno));
}

/* Most files have no CR, and looking for one byte is several times faster than for two. */
static size_t length_to_line_end(const struct input *input, const char *at)
{
	const char *end = input->has_returns ? NULL : strchr(at, '\n');

	return end ? (size_t)(end - at) : strcspn(at, "\r\n");
}

/* Finds the next line's length, and its length with its end, reading as much as that takes. */
static bool measure_line(struct input *input, size_t *length, size_t *whole)
{
	*length = *whole = 0;
	while (!input->failed) {
		const char *line = input->buffer + input->start;

		if (*whole == *length)
			*whole = *length += length_to_line_end(input, line + *length);
		while (line[*whole] == '\r')
			++*whole;
		if (*whole > INPUT_LINE_LIMIT || input->line == INT_MAX) {
			input->line += input->line < INT_MAX;
			input->failed = true;
			return input_error(input, "line is past the limit of 16 MiB or 2^31 lines; "
						  "is this the right file?");
		}
		if (input->start + *whole < input->end || input->at_end) {
			*whole += line[*whole] == '\n';
			return true;
		}
		refill(input);
	}
	return false;
}

char *input_line(struct input *input)
{
	size_t length, whole;

	if (!measure_line(input, &length, &whole) || input->start == input->end)
		return NULL;
	if (whole == length && input->start + length < input->end)
		return fail(input, "not plain text: it holds NUL bytes; if it is compressed, "
				   "unpack it; if it is UTF-16, convert it with 'iconv -f UTF-16'");

	char *line = input->buffer + input->start;

	input->bare_return = whole > length && line[whole - 1] == '\r';
	line[length] = '\0';
	input->start += whole;
	input->unfinished = whole == length;
	input->line++;
	input->marked = *line == '\xef' && strncmp(line, "\xef\xbb\xbf", 3) == 0;
	if (input->marked)
		line += 3;
	if (input->blank)
		input->blank = !*skip_blanks(line);
	if (!input->kind && input->line <= LINES_TO_TELL_KIND)
		input->kind = file_kind_of(line);
	return line;
}

const char *input_bytes(struct input *input, size_t wanted, size_t *length)
{
	/* Reading twice as much means that each byte is moved to the front at most once. */
	if (input->end - input->start < wanted)
		while (input->end - input->start < 2 * wanted && !input->at_end)
			refill(input);
	*length = input->end - input->start;
	return input->buffer + input->start;
}

void input_skip(struct input *input, size_t length)
{
	const char *at = input->buffer + input->start, *end = at + length;

	input->blank = input->blank && strspn(at, " \t\r\n") >= length;
	for (; (at = memchr(at, '\n', (size_t)(end - at))); at++)
		input->line += input->line < INT_MAX;
	input->start += length;
}

bool input_error(struct input *input, const char *format, ...)
{
	struct text text = {.arena = input->report->arena};
	va_list arguments;

	va_start(arguments, format);
	text_vprintf(&text, format, arguments);
	va_end(arguments);
	return report_error(input->report, "%s:%d: %s", input->name, input->line,
			    text_string(&text));
}

const struct file_kind *input_peek_kind(struct input *input)
{
	const struct file_kind *kind = NULL;

	if (input->end == 0 && !input->at_end)
		refill(input);

	char *line = input->buffer + input->start;

	if (strncmp(line, "\xef\xbb\xbf", 3) == 0)
		line += 3;
	for (int i = 0; i < LINES_TO_TELL_KIND && *line && !kind; i++) {
		char *end = line + strcspn(line, "\r\n"), byte = *end;

		*end = '\0';
		kind = file_kind_of(line);
		*end = byte;
		line = end + strspn(end, "\r\n");
	}
	return kind;
}

static void look_ahead(struct input *input)
{
	while (!input->kind && input->line < LINES_TO_TELL_KIND && input_line(input))
		continue;
}

bool input_is_foreign(struct input *input, const char *command)
{
	int line = input->line;

	look_ahead(input);
	input->line = line;
	return input->kind && strcmp(input->kind->reader, command) != 0;
}

bool input_refuse(struct input *input, const char *expected)
{
	look_ahead(input);
	if (input->blank)
		return report_error(input->report,
				    "%s: empty input, where %s was expected; "
				    "did the command that makes it fail?",
				    input->name, expected);
	if (!input->kind)
		return report_error(input->report, "%s:1: this is not %s", input->name, expected);
	return report_error(input->report, "%s:1: this is not %s; it looks like %s; %s %s",
			    input->name, expected, input->kind->name, input->kind->advice,
			    input->kind->reader);
}

bool input_hostlists(struct input *input, struct arena *arena, struct strings *names)
{
	for (char *line; (line = input_line(input));) {
		line[strcspn(line, "#")] = '\0';

		const char *fault = hostlist_expand(arena, line, names);

		if (fault)
			return input_error(input, "bad hostlist '%.60s': %s", line, fault);
	}
	return !input->failed;
}
