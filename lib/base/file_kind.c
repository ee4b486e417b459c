#include "base/file_kind.h"

#include <fnmatch.h>
#include <stdio.h>

#include "base/arena.h"
#include "base/parse.h"

#define READ_IT "read it with"
#define HEX4 "[0-9a-f][0-9a-f][0-9a-f][0-9a-f]"

static const struct file_kind kinds[] = {
	{"begin\tgraph/*", "a topopipe graph", "give it to a graph filter such as", "graph-stat"},
	{"adapter\tH-*", "a topopipe graph", "give it to a graph filter such as", "graph-stat"},
	{"# Topology file: *", "ibnetdiscover output", READ_IT, "ib2graph"},
	{"vendid=0x*", "ibnetdiscover output", READ_IT, "ib2graph"},
	{"Switch*\"S-*", "ibnetdiscover output", READ_IT, "ib2graph"},
	{"DR path * -> *", "ibnetdiscover output", READ_IT, "ib2graph"},
	{"[SCR][WAT] *[0-9] 0x*", "ibnetdiscover --ports output", READ_IT, "ib2graph"},
	{"* : 0x* ports * devid *", "ibnetdiscover --list output, which has no cables",
	 "run ibnetdiscover without --list and read that with", "ib2graph"},
	{"*==(*)==>*", "iblinkinfo output", READ_IT, "ib2graph"},
	{"Unicast lids *", "a routing table", READ_IT, "ibroute2graph"},
	{"<topology*", "hwloc XML", READ_IT, "hwloc2hosts"},
	{"<!DOCTYPE topology*", "hwloc XML", READ_IT, "hwloc2hosts"},
	{"[Ss]witch[Nn]ame*=*", "a Slurm topology file", READ_IT, "topoconf2graph"},
	{"[Bb]lock[Nn]ame*=*", "a Slurm topology file", READ_IT, "topoconf2graph"},
	{"- topology:*", "a Slurm topology.yaml", READ_IT, "topoconf2graph"},
	{HEX4 ":" HEX4 ":" HEX4 ":" HEX4 ",*", "a netloc nodes file", READ_IT, "netloc2graph"},
};

const struct file_kind *file_kind_of(const char *line)
{
	char start[160]; /* every pattern is decided by then */

	snprintf(start, sizeof start, "%.*s", (int)sizeof start - 1, skip_blanks(line));
	for (int i = 0; i < COUNT_OF(kinds); i++)
		if (fnmatch(kinds[i].pattern, start, 0) == 0)
			return &kinds[i];
	return NULL;
}
