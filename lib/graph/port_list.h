/* Port numbers in messages. */
#ifndef TOPOPIPE_PORT_LIST_H
#define TOPOPIPE_PORT_LIST_H

#include "base/ints.h"
#include "base/text.h"

/* Adds " port 5" or " ports 1-4,7". It sorts `ports`, of which there is at least one. */
void port_list_add(struct text *text, struct ints ports);

#endif
