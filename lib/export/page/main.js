// The heading, and showing what the address names.

const query = /** @type {HTMLInputElement} */ (part('query'));
const pageTitle = about.title || capitalized(`${unique(rows.networks.map(([type]) => type).filter(Boolean)).join(' and ')} fabric`.trim());

/** @type {View} */
let shown;

function drawHeading() {
  const cableCount = rows.networks.reduce((sum, [, own]) => sum + own, 0);

  part('title').textContent = pageTitle;
  part('figures').append(link('', address('overview', ''),
    dotted(counted(hosts.length, 'host'), counted(switches.length, 'switch', 'switches'), counted(cableCount, 'cable'))));
  if (faultCount === 0 && cableCount > 0) part('figures').append(element('span', 'sound', `✔ No ${faultSort}faults`));
}

function show() {
  const pane = part('details'), hadFocus = pane.contains(document.activeElement);

  shown = viewAt(location.hash);

  const article = element('article', '', element('p', 'label', shown.label), element('h2', '', shown.title), shown.body);
  article.dataset.address = location.hash;
  pane.replaceChildren(article);
  pane.scrollTop = 0;
  if (hadFocus) pane.focus({preventScroll: true});
  if (shown.query !== undefined) query.value = shown.query;
  document.title = location.hash ? `${shown.title.replace(/\.$/, '')} · ${pageTitle}` : pageTitle;
  part('status').textContent = shown.title;
  markInList(shown);
  markOnMap(shown);
  drawLines(shown);
}

/** @param {string} text */
function find(text) {
  query.value = text.replace(/\s+/g, ' ').trim();
  location.hash = query.value && address('q', query.value);
}

function listenToSearch() {
  part('search').addEventListener('submit', event => {
    event.preventDefault();
    find(query.value);
  });

  // A paste is a search at once, unless it adds to what is in the box.
  document.addEventListener('paste', event => {
    if (event.target === query && (query.selectionEnd ?? 0) - (query.selectionStart ?? 0) < query.value.length) return;
    event.preventDefault();
    find(event.clipboardData?.getData('text') ?? '');
    query.select();
  });
  document.addEventListener('keydown', event => {
    if (event.key === '/' && event.target !== query) {
      event.preventDefault();
      query.focus();
      query.select();
    } else if (event.key === 'Escape') {
      query.value = '';
      query.focus();
      if (shown.query !== undefined) find('');
    }
  });
}

/** Paper has no button for more. The chosen view gets its rows, within reason; the list says how many it leaves out. */
function growForPrint() {
  for (const list of part('details').querySelectorAll('.growing')) growers.get(list)?.(list.querySelector('.panel') ? 4 * PANELS_AT_ONCE : 10 * ITEMS_AT_ONCE);
}

drawHeading();
drawList();
drawMap();
show();
listenToSearch();
addEventListener('hashchange', show);
addEventListener('beforeprint', growForPrint);
new ResizeObserver(() => drawLines(shown)).observe(part('map'));
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => drawLines(shown));
