load helpers

# conf FILE RECORD...
conf() { printf 'SwitchName=%s\n' "${@:2}" >"$1"; }

leaves=('a Nodes=n[1-5]' 'b Nodes=n[6-10]' 'c Nodes=n[11-15]' 'd Nodes=n[16-20]')
pods=('p Switches=a,b' 'q Switches=c,d')

@test "the manual's examples work" {
	sample_files
	run_examples man/topoconf-diff.1
}

@test "spelling, order, comments and LinkSpeed are no change" {
	conf old 'a Nodes=n[1-2]' 'b Nodes=n3' 't Switches=a,b'
	conf new 't switches=b,a # top' 'b Nodes=n3 LinkSpeed=9' 'a Nodes=n2,n1'
	run -0 topoconf-diff old new
	same "$output" ''
}

@test "it tells each kind of change, and a new name moves no node" {
	conf old "${leaves[@]}" "${pods[@]}" 't Switches=p,q' 'unplaced Nodes=x1'
	conf new 'aa Nodes=n[2-6]' 'b Nodes=n[7-10],x1' 'c Nodes=n[11-15]' 'e Nodes=m[1-2]' \
		'p Switches=aa,b' 't Switches=p,c,e'
	run -1 topoconf-diff old new
	same "$output" 'added m[1-2] to e
moved n6 from b to aa
moved x1 from unplaced to b
removed n1 from a
removed n[16-20] from d
renamed a to aa
moved switch c from q to t
new switch e under t
removed switch d,q'
}

@test "block order and sizes, repeats and further YAML entries count" {
	printf '%s\n' 'BlockName=a Nodes=n[1-2]' 'BlockName=b Nodes=n[3-4]' >old
	printf '%s\n' 'BlockName=b Nodes=n[3-4]' 'BlockName=a Nodes=n[1-2]' BlockSizes=2 >new
	run -1 topoconf-diff old new
	same "$output" $'changed BlockSizes from the default to 2\nreordered block a'
	conf old 'a Nodes=n[1-2]' 'b Nodes=n[2-3]'
	conf new 'a Nodes=n[1-2]' 'b Nodes=n3'
	run -1 topoconf-diff -q old new
	same "$output" 'changed what is listed twice from n2 to nothing'
	topoconf2graph new | topoconf-emit --format yaml --with-flat -o new.yaml
	run -1 topoconf-diff new new.yaml
	same "$output" 'new topology flat'
	run -0 topoconf-diff --nodes n1,n3 old new.yaml
}

@test "entries are compared by name, whichever is the default" {
	conf old "${leaves[@]}"
	topoconf2graph old | topoconf-emit -q --format yaml --with-block -o old.yaml
	sed 's/default: true/default: was/; s/default: false/default: true/; s/default: was/default: false/' old.yaml >new.yaml
	run -1 topoconf-diff --keep-shape --max-change 0 old.yaml new.yaml
	same "$output" "changed the cluster's default topology from default to block"
}

@test "against scontrol, an emptied leaf and a size with no effect are no change, but other sizes are" {
	conf file 'a Nodes=n[1-2]'
	conf shown 'a Level=0 Nodes=n[1-2]' 'b Level=0 Nodes=' 't Level=1 Nodes=n[1-2] Switches=a,b'
	run -0 topoconf-diff shown file
	printf '%s\n' 'BlockName=a BlockIndex=0 Nodes=n[1-2] BlockSize=2' 'BlockName=b BlockIndex=1 Nodes=n[3-4] BlockSize=2' \
		'AggregatedBlock=a,b BlockIndex=2 Nodes=n[1-4] BlockSize=4' >shown
	printf '%s\n' 'BlockName=a Nodes=n[1-2]' 'BlockName=b Nodes=n[3-4]' BlockSizes=2,4,8 >file
	run -0 topoconf-diff shown file
	run -1 topoconf-diff shown <(sed s/2,4,8/2/ file)
	same "$output" 'changed BlockSizes from 2,4 to 2'
}

@test "--max-change counts nodes that move, and both sides of a merger" {
	conf old "${leaves[@]}"
	conf new 'a Nodes=n[1-7]' 'b Nodes=n[8-10]' "${leaves[@]:2}"
	run -1 topoconf-diff --max-change 10 old new
	run -1 topoconf-diff --max-change 10% old new
	refused "not '10%junk'" topoconf-diff --max-change 10%junk old new
	refused '2 of 20 nodes' topoconf-diff --max-change 9 old new
	conf new 'a Nodes=n[1-10]' "${leaves[@]:2}"
	refused '10 of 20 nodes' topoconf-diff --max-change 49 old new
}

@test "--keep-shape refuses a split or a lost level, but not growth or shrinkage" {
	conf old "${leaves[@]}" "${pods[@]}" 't Switches=p,q'
	conf new "${leaves[@]}" "${pods[@]}"
	refused split topoconf-diff --keep-shape old new
	conf new "${leaves[@]}" 't Switches=a,b,c,d'
	refused flattened topoconf-diff --keep-shape old new
	run -1 topoconf-diff --keep-shape new old
	conf new "${leaves[@]:1}" "${pods[1]}" 't Switches=b,q'
	run -1 topoconf-diff --keep-shape old new
}

@test "a broken or empty file is refused" {
	conf old 'a Switches=a'
	conf new 'a Nodes=n1'
	refused 'below itself' topoconf-diff old new
	refused empty topoconf-diff new /dev/null
}
