# Turns `sinfo --json` into the table that `sinfo -o '%N|%c|%m|%f|%T|%P|%G'` prints.
# Up to Slurm 22.05 it lists nodes, as `scontrol --json show nodes` still does; later, groups.

def text: if type == "array" then join(",") else . // "" | tostring end;
def number: if type == "object" then .number else . end;
def varies: .minimum and .maximum > .minimum;
def amount: "\(.minimum // .maximum // "")\(if varies then "+" else "" end)";

# A group shows the features of its first node, which say nothing of unlike ones.
def features: if any(.cpus, .memory; varies) then null else .features.total end;

# A list such as ["IDLE", "DRAIN"] as one word.
def state:
  (map(strings | ascii_downcase | {(.): true}) | add // {}) as $is
  | ($is.allocated or $is.mixed or $is.completing) as $busy
  | if $is.invalid_reg then "inval"
    elif $is.maintenance and ($busy or $is.drain or $is.down | not) then "maint"
    elif ($is.reboot_requested or $is.reboot_issued) and ($busy | not) then "reboot"
    elif $is.drain then (if $busy then "draining" else "drained" end)
    elif $is.fail then (if $busy then "failing" else "fail" end)
    elif $is.down then "down"
    elif $is.completing then "completing"
    elif $is.idle and $is.blocked then "blocked"
    elif $is.idle and $is.reserved then "reserved"
    elif $is.idle and $is.planned then "planned"
    else .[0] // "" | ascii_downcase end
  + if $is.reboot_issued then "^"
    elif $is.reboot_requested and $busy then "@"
    elif $is.powering_up then "#"
    elif $is.powering_down then "%"
    elif $is.powered_down then "~"
    elif $is.not_responding then "*"
    else "" end;

def rows:
  if (.errors | length) > 0 then error("sinfo reported: \(.errors[0] | tojson)")
  elif .sinfo then .sinfo[] | [.nodes.nodes, (.cpus, .memory | amount), features,
    ([.node.state] | flatten | state), .partition.name, .gres.total]
  elif .nodes then .nodes[] | [.name, (.cpus, .real_memory | number), .features,
    ([.state, .state_flags] | flatten | state), .partitions, .gres]
  else error("this JSON has neither sinfo nor nodes") end;

"NODELIST|CPUS|MEMORY|AVAIL_FEATURES|STATE|PARTITION|GRES",
(rows | map(text | split("\n") | join(" ")) | join("|"))
