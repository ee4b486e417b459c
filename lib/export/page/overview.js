// The view of the fabric as a whole.

function verdictWords() {
  if (faultCount > 0) return `The fabric has ${counted(faultCount, `${faultSort}fault`)}.`;
  return cables.length > 0 ? `No ${faultSort}faults were found.` : 'This graph has no cables to check.';
}

/** @returns {View} */
function overviewView() {
  const {version, hasPlan, hasBaseline, ignored} = about;
  const figures = rows.summary.map(line => /^( *)(.*?)(?: : (.*))?$/.exec(line) ?? []);

  return {
    title: verdictWords(), label: ['Overview'],
    body: [
      element('p', 'message', [
        hasPlan && 'The cables were compared with a plan. ',
        hasBaseline && 'Only what has changed since the baseline is listed. ',
        ignored.length > 0 && `These kinds are left out: ${ignored.join(', ')}. `]),
      section('Figures', element('dl', '', figures.flatMap(([, indent, name, value]) =>
        [element('dt', indent && 'within', name), element('dd', '', value)]))),
      section('Accepted findings', table(['Finding', 'Key'], rows.accepted, ([key, message]) => [sentence(message), element('code', '', key)])),
      section('Accepted keys that match nothing any more', rows.staleKeys.length > 0 && copyable(rows.staleKeys.join('\n'))),
      section('Keys', facts([['/', 'Goes to the search. You can also paste anywhere on the page.'], ['Tab', 'Goes to the next list, panel or map.'],
        ['Arrows', 'Move within one. Enter chooses.'], ['Escape', 'Clears the search.']])),
      element('p', 'quiet advice', `Made by topopipe ${version}.`),
    ],
  };
}
