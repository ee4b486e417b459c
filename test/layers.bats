#!/usr/bin/env bats
# The checks of the library's layers, which `make lint` runs.
load helpers

# uses FOLDER OTHER: a file in FOLDER includes one of OTHER.
uses() {
	mkdir -p "lib/$1"
	echo "#include \"$2/x.h\"" >>"lib/$1/x.c"
}

@test "a folder may use lower layers, and a neighbour" {
	uses graph base
	uses fabric/netloc fabric/ib
	uses slurm/nodes slurm
	uses slurm slurm/nodes
	check-layers lib
}

@test "a folder may not use a higher layer" {
	uses graph slurm
	run ! check-layers lib
	holds "$output" 'graph/x.c includes slurm/x.h, which is of a higher layer'
}

@test "neighbours may not make a circle" {
	uses fabric/netloc fabric/ib
	uses fabric/ib fold
	uses fold fabric/netloc
	run ! check-layers lib
	holds "$output" loop
}

@test "a new folder needs a layer" {
	uses misc base
	run ! check-layers lib
	holds "$output" 'in no layer'
}

@test "files may not call each other in a circle" {
	need cc
	echo 'void b(void); void a(void) { b(); }' >a.c
	echo 'void c(void); void b(void) { c(); }' >b.c
	echo 'void a(void); void c(void) { a(); }' >c.c
	cc -c a.c b.c c.c
	check-calls a.o b.o
	run ! check-calls a.o b.o c.o
	holds "$output" loop
}

@test "a tag of a header may not be defined again, but that of a source file may" {
	uses graph base
	echo 'struct reader {' | tee lib/graph/a.c >lib/graph/b.c
	check-layers lib
	echo 'struct reader {' >lib/graph/c.h
	run ! check-layers lib
	holds "$output" 'the tag reader is defined in'
}
