// The whole fabric at a glance: a tile for each leaf, within a frame for the switches above it.
// It is drawn once. Choosing something changes only colours and lines, so that every tile stays where it is.

/** With more leaves than fit on about one screen, a tile is a small square with no words. */
const LEAVES_WITH_WORDS = 36;

/** Three rows of a tile. */
const DOTS_IN_A_TILE = 36;

/** A longer list of switches gives way to their number. */
const TITLE_LENGTH = 44;

/** Deeper frames would leave no room for tiles. */
const FRAME_DEPTH = 8;

/** @type {Map<Group | Host, HTMLElement>} */
const onMap = new Map();
const hasWords = groups.filter(group => group.level === 0).length <= LEAVES_WITH_WORDS && !groups.some(group => group.point);

/** All that a box stands for, and never just one of several switches. @type {(group: Group) => string} */
function groupTitle(group) {
  const own = group.switches, names = hostlistOf(own);
  const haveNames = unique(own.flatMap(one => one.name === one.id ? [] : one.name)).length === own.length;

  if (group === outside || cables.length === 0) return group.name;
  if (group.shape === 'mesh') return `Mesh of ${counted(groupsBelow(group).flatMap(one => one.switches).length, 'switch', 'switches')}`;
  if (own.length === 1) return names;
  if (own.length > 1) return names.length <= TITLE_LENGTH && haveNames ? names : `${count(own.length)} switches`;
  if (group.children.length > 0) return `Group of ${counted(groupsBelow(group).filter(one => one.level === 0).length, 'leaf', 'leaves')}`;

  const above = unique(group.hosts.flatMap(switchesAt));
  return above.length === 1 ? `On ${above[0].name}` : `On ${count(above.length)} upper switches`;
}

/** @param {Group} group */
function badgeOf(group) {
  const own = findingsAt(group);
  return own.length > 0 && element('span', `total ${own[0].severity}`, `${SIGNS[own[0].severity]} ${count(own.length)}`);
}

/** @param {Host} host */
function dotOf(host) {
  const dot = element('i', `dot ${severityAt(host)}`);

  dot.title = host.name;
  onMap.set(host, dot);
  return dot;
}

/** @param {Group} group */
function tileOf(group) {
  const title = groupTitle(group), severity = severityAt(group), names = hostlistOf(group.hosts);
  const tile = link(`tile ${severity}`, addressOf(group), hasWords
    ? [element('b', '', title), element('small', '', names || 'no hosts'), element('span', 'foot',
      element('span', 'dots', group.hosts.length <= DOTS_IN_A_TILE ? group.hosts.map(dotOf) : counted(group.hosts.length, 'host')), badgeOf(group))]
    : SIGNS[severity]);

  onMap.set(group, tile);
  return described(tile, dotted(title, names, severity && counted(findingsAt(group).length, 'finding')));
}

/** The leaves of a torus or the like, each at its point. @param {Group[]} leaves */
function planesOf(leaves) {
  const sorted = leaves.sort(({point: a = []}, {point: b = []}) => a[0] - b[0] || a[2] - b[2] || a[1] - b[1]);

  return element('div', 'planes', [...listsBy(sorted, leaf => leaf.point?.[0]).values()].map(plane => element('div', 'plane', plane.map(leaf => {
    const [, column = 0, row = 0] = leaf.point ?? [], tile = tileOf(leaf);
    tile.style.gridArea = `${row + 1} / ${column + 1}`;
    return tile;
  }))));
}

/** The groups that show directly within one. @type {(group: Group, depth: number) => Group[]} */
function shownWithin(group, depth) {
  if (depth >= FRAME_DEPTH) return groupsBelow(group).filter(below => below.level === 0);

  const queue = [...group.children];
  for (const child of queue) if (isRegion(child)) for (const next of child.children) queue.push(next);
  return queue.filter(child => !isRegion(child));
}

/** @type {(some: Group[], depth: number) => Child[]} */
function boxesOf(some, depth) {
  const placed = some.filter(group => group.point), frames = some.filter(group => group.level > 0);
  const tiles = some.filter(group => group.level === 0 && !group.point);

  return [
    placed.length > 0 && planesOf(placed),
    frames.length > 0 && element('div', 'frames', frames.map(group => frameOf(group, depth))),
    tiles.length > 0 && element('div', 'tiles', tiles.map(tileOf)),
  ];
}

/** @type {(group: Group, depth: number) => HTMLElement} */
function frameOf(group, depth) {
  const title = groupTitle(group), size = group.hostCount > 0 ? counted(group.hostCount, 'host') : counted(group.switches.length, 'switch', 'switches');
  const head = link('head', addressOf(group), element('b', '', title), element('small', '', size), badgeOf(group));
  const isReal = cables.length === 0 || (group.switches.length > 0 && group.shape !== 'mesh' && group !== outside);

  head.title = dotted(title, size);
  onMap.set(group, head);
  return element('div', classesOf({frame: true, deep: group.level > 1 || !group.parent, real: isReal}),
    head, boxesOf(shownWithin(group, depth), depth + 1));
}

function drawMap() {
  const keys = [['lit', 'chosen'], ['way', 'on the way'], ['slowed', 'slowed']];

  part('legend').append(...keys.map(([name, words]) => element('span', '', element('i', `swatch ${name}`), words)));
  part('map').append(element('div', hasWords ? 'worded' : 'small', element('canvas', ''), boxesOf(roots, 0),
    outside.hostCount + outside.switches.length > 0 && frameOf(outside, 0)));
  withArrowKeys(part('map'));
}

/** @param {View} view */
function markOnMap({things = [], slowed = [], ways}) {
  const places = unique(things.map(groupOf)).flatMap(group => isRegion(group) ? groupsBelow(group) : group);

  /** @type {[string, (Group | Host)[]][]} */
  const marks = [
    ['way', [...ways?.switches ?? []].map(groupOf)],
    ['slowed', [...slowed, ...slowed.map(groupOf)]],
    ['lit', [...places, ...things.flatMap(thing => hostOf(thing) ?? [])]],
  ];
  for (const [name, some] of marks) {
    for (const old of part('map').querySelectorAll(`.${name}`)) old.classList.remove(name);
    for (const thing of new Set(some)) onMap.get(thing)?.classList.add(name);
  }

  const lit = [...part('map').querySelectorAll('a.lit')];
  if (lit.length > 0 && !lit.some(box => showsIn(part('map'), box))) scrollWithin(part('map'), lit[0]);
  if (lit.length > 0 && !part('map').contains(document.activeElement)) keepOneTabStop(lit[0], lit[0]);
}
