/* A picture in Graphviz's language. */
#ifndef TOPOPIPE_DOT_H
#define TOPOPIPE_DOT_H

#include <stdio.h>

#include "draw/picture.h"

/* The caller checks the stream. */
void dot_write(const struct picture *picture, FILE *file);

#endif
