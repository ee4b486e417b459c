// The folded fabric as a tree that opens level by level.

/** A level opens by itself while the picture keeps to what fits on a screen. */
const BOXES_AT_FIRST = 20;

/** A search that lights up more leaves does not open the way to each. */
const PLACES_TO_OPEN = 160;

/** Past this, a box has dots only for what is found or has a fault. */
const DOTS_IN_A_BOX = 96;

const view = {
  /** @type {Set<Group>} */ open: new Set(),
  /** @type {Set<Host>} */ hosts: new Set(),
  /** @type {Set<Device>} */ devices: new Set(),
  /** @type {Map<Group, number>} The groups that are lit, and how many lit hosts are below each. */ lit: new Map(),
  /** @type {Set<Group>} Those above the lit ones. */ above: new Set(),
  /** @type {Group | undefined} */ chosen: undefined,
  /** @type {Map<Group, HTMLElement>} */ boxes: new Map(),
};

/** The groups that show, and have more below them. */
function closedGroups() {
  /** @type {Group[]} */
  const closed = [];
  for (const queue = [...roots]; queue.length > 0;) {
    const group = /** @type {Group} */ (queue.pop());
    if (view.open.has(group)) for (const child of group.children) queue.push(child);
    else if (group.children.length > 0) closed.push(group);
  }
  return closed;
}

function openLevel() {
  for (const group of closedGroups()) view.open.add(group);
}

function closeLevel() {
  const lowest = [...view.open].filter(group => !group.children.some(child => view.open.has(child)));
  for (const group of lowest) view.open.delete(group);
}

function openWhatFits() {
  view.open.clear();
  for (let boxes = roots.length, closed; (closed = closedGroups()).length > 0; openLevel()) {
    boxes += closed.reduce((sum, group) => sum + group.children.length, 0);
    if (boxes > BOXES_AT_FIRST && view.open.size > 0) break;
  }
}

/**
 * Lights up these things, with the groups that join them, and opens the way to them. Returns the
 * highest lit group of each tree.
 * @param {Iterable<Host>} litHosts
 * @param {Iterable<Device>} litDevices
 * @param {Iterable<Group>} litGroups
 */
function light(litHosts, litDevices, litGroups) {
  view.hosts = new Set(litHosts);
  view.devices = new Set(litDevices);
  const places = new Set([...[...view.hosts].map(host => host.leaf), ...[...view.devices].map(groupOf), ...litGroups]);

  view.lit = new Map([...places].flatMap(pathUp).map(group => [group, 0]));
  view.above.clear();
  for (const host of view.hosts)
    for (const group of pathUp(host.leaf)) view.lit.set(group, (view.lit.get(group) ?? 0) + 1);
  openWhatFits();
  if (places.size <= PLACES_TO_OPEN)
    for (const place of places) for (const group of pathUp(place.parent)) view.open.add(group);

  return roots.filter(root => view.lit.has(root)).map(top => {
    for (let below; !places.has(top) && (below = top.children.filter(child => view.lit.has(child))).length === 1;) {
      view.lit.delete(top);
      view.above.add(top);
      top = below[0];
    }
    return top;
  });
}

/** @param {Cable[]} some */
function cableWords(some) {
  const rates = new Set(some.map(cable => cable.rate.replace(/ \(.*/, '')));
  return rates.size === 1 && !rates.has('') ? `${count(some.length)} × ${[...rates][0]}` : counted(some.length, 'cable');
}

/**
 * A dot for each host of a leaf, or a bar for each group that a closed one holds.
 * @param {Group} group
 */
function dotsOf(group) {
  const all = group.children.length > 0
    ? group.children.map(child => ({name: child.name, bar: true, lit: view.lit.has(child), faulty: child.findings.size > 0}))
    : group.hosts.map(host => ({name: host.name, bar: false, lit: view.hosts.has(host), faulty: isFaulty(host)}));
  const shown = all.filter(({lit, faulty}) => all.length <= DOTS_IN_A_BOX || lit || faulty);
  const dots = element('span', 'dots', ...shown.slice(0, DOTS_IN_A_BOX).map(({name, ...flags}) => {
    const dot = element('i', classesOf({dot: true, ...flags}));
    dot.title = name;
    return dot;
  }));

  dots.setAttribute('aria-hidden', 'true');
  return dots;
}

/** @param {Group} group */
function choose(group) {
  if (view.open.has(group) && view.chosen === group)
    for (const open of [...view.open]) {
      if (pathUp(open).includes(group)) view.open.delete(open);
    }
  else if (group.children.length > 0) view.open.add(group);
  view.chosen = group;
  drawPicture();
  showGroup(group);
  view.boxes.get(group)?.focus();
}

/** @param {Group} group */
function boxOf(group) {
  const found = view.lit.get(group);
  const isUpper = group.children.length > 0;
  const parts = [counted(group.hostCount, 'host')];

  if (group.switches.length > 0) parts.push(counted(group.switches.length, 'switch', 'switches'));
  const box = button(
    classesOf({box: true, upper: isUpper, lit: found !== undefined, chosen: view.chosen === group,
      faded: view.lit.size > 0 && found === undefined && !view.above.has(group)}),
    () => choose(group),
    element('span', 'name', element('b', '', group.name),
      group.findings.size > 0 && element('span', 'badge', `${SIGNS.warning} ${count(group.findings.size)}`)),
    element('small', '', parts.join(' · ')),
    !view.open.has(group) && dotsOf(group),
    found !== undefined && element('span', 'found', found > 0 ? `${count(found)} found` : 'found'));

  if (isUpper) box.setAttribute('aria-expanded', String(view.open.has(group)));
  box.title = group.findings.size > 0 ? `${group.name}: ${counted(group.findings.size, 'fault')}` : group.name;
  view.boxes.set(group, box);
  return box;
}

/**
 * @param {Group} group
 * @returns {HTMLElement}
 */
function branchOf(group) {
  const isOpen = view.open.has(group);
  const isOnTheWay = view.lit.has(group) && group.parent && view.lit.has(group.parent);
  const last = group.children.reduce((latest, child, i) => view.lit.has(child) ? i : latest, 0);

  return element('div', classesOf({branch: true, open: isOpen}),
    group.parent && element('span', classesOf({uplink: true, lit: isOnTheWay}),
      element('small', '', group.uplinks.length > 0 && cableWords(group.uplinks))),
    boxOf(group),
    isOpen && fill(element('ul', classesOf({children: true, lit: view.lit.has(group)})), group.children, branchOf,
      Math.max(4 * ITEMS_AT_ONCE, last + 1)));
}

function drawPicture() {
  view.boxes.clear();
  part('picture').replaceChildren(
    fill(element('ul', 'roots'), [...roots].sort((a, b) => Number(view.lit.has(b)) - Number(view.lit.has(a))), branchOf));
}
