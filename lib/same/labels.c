#include "same/labels.h"

#include "base/parse.h"
#include "same/hosts.h"

/* Takes `word` where a number follows it. */
static bool take_stem(const char **label, const char *word)
{
	const char *at = *label;

	if (!take(&at, word) || !is_digit(*skip_blanks(at)))
		return false;
	*label = skip_blanks(at);
	return true;
}

const char *without_port_word(const char *label)
{
	if (!take_stem(&label, "port"))
		take_stem(&label, "p");
	return label;
}

void text_add_label_key(struct text *text, const char *label)
{
	if (take_stem(&label, "ethernet") || take_stem(&label, "eth") || take_stem(&label, "et"))
		text_add(text, "eth");
	text_add_name_key(text, without_port_word(label));
}

const char *label_key(struct arena *arena, const char *label)
{
	struct text text = {.arena = arena};

	text_add_label_key(&text, label);
	return text_string(&text);
}
