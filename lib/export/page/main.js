// The headline, and what searching and choosing do.

/** Enough to show a pattern. */
const NAMES_SHOWN = 5;

/** @param {string[]} names */
function someOf(names) {
  const rest = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).join(', ') + (rest > 0 ? ` and ${count(rest)} more` : '');
}

/** @param {string} status */
function redraw(status) {
  const first = [...view.lit.keys()].find(group => !view.open.has(group));

  part('status').textContent = status;
  view.chosen = undefined;
  drawPicture();
  if (first) view.boxes.get(first)?.scrollIntoView({block: 'nearest'});
}

/** @param {Finding} finding */
function chooseFinding(finding) {
  light(finding.hosts, devicesOf(finding), []);
  redraw(`Showing where ${finding.code} is.`);
  showFinding(finding);
  if (getComputedStyle(part('side')).position !== 'sticky') part('details').scrollIntoView();
}

/**
 * @param {Found} found
 * @param {Group[]} tops
 */
function foundWords(found, tops) {
  const leaves = new Set([...found.hosts].map(host => host.leaf));
  const others = new Set([...[...found.devices].filter(device => !device.host), ...found.groups].map(item => item.name));
  const names = someOf(tops.map(top => top.name));
  const words = [];

  if (leaves.size === 1) words.push(`${counted(found.hosts.size, 'host')} under ${[...leaves][0].name}.`);
  else if (leaves.size > 1)
    words.push(`${counted(found.hosts.size, 'host')} under ${count(leaves.size)} leaves, ` +
      (tops.length === 1 ? `joined at ${names}.` : `which no switch joins: they are under ${names}.`));
  if (others.size > 0) words.push(`Found ${someOf([...others])}.`);
  if (found.unknown.length > 0) words.push(`Not in this fabric: ${someOf(found.unknown)}.`);
  return words.join(' ');
}

function showHelp() {
  show('Details', element('p', '', 'Choose a finding to see its cable, or a box to see its switches and their ports. ' +
    'Press / to search, and Escape to clear.'));
}

/** @param {string} query */
function find(query) {
  let found;

  try {
    found = search(query);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    part('status').textContent = error.message;
    return;
  }
  redraw(foundWords(found, light(found.hosts, found.devices, found.groups)));
  if (view.lit.size > 0) showFound(found);
  else showHelp();
}

function showHeadline() {
  const types = [...new Set(rows.networks.map(([type]) => type).filter(Boolean))].join(' and ');
  const [, , , ratio, bisection, isExact] = [...rows.networks].sort((a, b) => b[1] - a[1])[0] ?? [];
  const largest = rows.networks.length > 1 ? ', largest network' : '';
  const totals = ['error', 'warning'].flatMap(severity => {
    const total = findings.filter(finding => finding.severity === severity).length;
    return total > 0 ? [counted(total, severity)] : [];
  });
  const figures = [
    ['Hosts', count(hosts.length)],
    ['Switches', count(devices.filter(device => device.group).length)],
    ['Cables', count(rows.networks.reduce((sum, [, , own]) => sum + own, 0))],
    [`Oversubscription, most hosts${largest}`, ratio && `${ratio}:1`],
    [`Bisection${isExact ? '' : ', at most'}${largest}`, bisection && `${count(Number((bisection / 1000).toPrecision(3)))} Tb/s`],
  ];

  document.title = part('title').textContent = types ? `${types} fabric` : 'Fabric';
  part('verdict').textContent = totals.length > 0 ? `${SIGNS.warning} ${totals.join(' and ')} in the cabling`
    : cables.length > 0 ? '✔ No faults found in the cabling' : 'This graph has no cables to check';
  for (const [label, value] of figures)
    if (value) part('figures').append(element('div', '', element('dt', '', String(label)), element('dd', '', String(value))));
  part('summary').textContent = rows.summary.join('\n');
  part('footer').textContent = `Made by topopipe ${rows.version}.`;
}

function start() {
  const query = /** @type {HTMLInputElement} */ (part('query'));

  showHeadline();
  fill(part('findings'), findings, findingButton);
  if (findings.length === 0) part('findings').append(element('li', 'rest', 'None.'));
  light([], [], []);
  drawPicture();
  showHelp();
  query.placeholder = hosts[0]?.name ?? '';
  part('search').addEventListener('submit', event => {
    event.preventDefault();
    find(query.value);
  });
  query.addEventListener('input', () => query.value || find(''));
  for (const [id, change] of Object.entries({more: openLevel, fewer: closeLevel}))
    part(id).addEventListener('click', () => {
      change();
      drawPicture();
    });
  document.addEventListener('keydown', event => {
    if (event.key === '/' && event.target !== query) {
      event.preventDefault();
      query.select();
    } else if (event.key === 'Escape') {
      find(query.value = '');
      query.focus();
    }
  });
}

start();
