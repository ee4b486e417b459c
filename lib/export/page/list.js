// The list of findings, by cause and kind.

/** A kind with no more than this is always listed whole. */
const FEW_FINDINGS = 5;

/** About as many as fit on a laptop's screen. Kinds with many share what the others leave of it. */
const FINDINGS_ON_A_SCREEN = 6;

/** @type {Map<Kind, {heading: HTMLElement, list: HTMLElement}>} */
const listedKinds = new Map();

/** @type {(finding: Finding) => HTMLElement} */
const findingRow = finding => link(`finding ${finding.severity}`, findingAddress(finding), unbroken(sentence(finding.message)));

/** Findings within a view. @type {(some: Finding[], title?: string) => Child} */
const findingSection = (some, title = 'Findings') => section(title, some.length > 0 && withArrowKeys(growing(element('div', 'rows'), some,
  finding => link('finding', findingAddress(finding), sign(finding.severity), unbroken(sentence(finding.message))), FEW_FINDINGS)));

/** @type {(kind: Kind, atFirst: number) => HTMLElement} */
function kindBlock(kind, atFirst) {
  const heading = link('kind', kindAddress(kind), sign(kind.severity), element('b', '', kind.title),
    element('span', `total ${kind.severity}`, count(kind.findings.length)));
  const list = growing(element('div', ''), kind.findings, findingRow, atFirst);

  listedKinds.set(kind, {heading, list});
  return element('div', '', heading, list);
}

function drawList() {
  const all = [...kinds.values()], large = all.filter(kind => kind.findings.length > FEW_FINDINGS);
  const left = FINDINGS_ON_A_SCREEN - all.reduce((sum, kind) => sum + (large.includes(kind) ? 0 : kind.findings.length), 0);
  const share = Math.max(1, Math.floor(left / large.length));
  const causes = listsBy(all, kind => `${kind.severity} ${kind.severity === 'note' || kind.cause}`);

  for (const [severity, some] of listsBy(findings, finding => finding.severity))
    part('verdict').append(element('span', `total ${severity}`, `${SIGNS[severity]} ${counted(some.length, severity)}`));
  for (const some of causes.values())
    part('findings').append(element('section', '', element('h3', '', some[0].severity === 'note' ? 'These may be meant.' : some[0].cause),
      some.map(kind => kindBlock(kind, large.includes(kind) ? share : FEW_FINDINGS))));
  if (rows.accepted.length > 0)
    part('findings').append(link('accepted', address('overview', ''), `${counted(rows.accepted.length, 'accepted finding')} not listed`));

  // An arrow key chooses as it moves, and leaves no trail for the Back button.
  withArrowKeys(part('findings'), stop => stop.matches('.finding, .kind') && location.replace(stop.getAttribute('href') ?? ''));
  part('panes').classList.toggle('unlisted', findings.length === 0);
}

/** @param {View} view */
function markInList({finding, kind = finding?.kind}) {
  const listed = kind && listedKinds.get(kind);

  part('findings').querySelector('[aria-current]')?.removeAttribute('aria-current');
  if (!kind || !listed) return;

  const index = finding ? kind.findings.indexOf(finding) : -1;
  growers.get(listed.list)?.(index + 1);

  const row = listed.list.querySelectorAll('.finding')[index] ?? listed.heading;
  row.setAttribute('aria-current', 'true');
  keepOneTabStop(row, row);
  scrollWithin(part('findings'), row);
}

/** Scrolls a pane, and nothing around it, if no part of `inner` shows. @type {(pane: HTMLElement, inner: Element) => void} */
function scrollWithin(pane, inner) {
  if (!showsIn(pane, inner)) pane.scrollTop += inner.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 3;
}

/** @type {(pane: HTMLElement, inner: Element) => boolean} */
function showsIn(pane, inner) {
  const outer = pane.getBoundingClientRect(), {top, bottom} = inner.getBoundingClientRect();
  return bottom > outer.top && top < outer.bottom;
}
