// The address, the layout, the themes, the keyboard and paper.
import assert from 'node:assert/strict';
import {LAPTOP, choose, find, press, settled} from './browser.js';
import {isOnScreen, onPage, text} from './pages.js';

const heading = page => text(page, '#details h2');

// Shows each sort of view of the sample in turn.
async function everyView(page, check) {
  const links = await page.evaluate(() => [...document.querySelectorAll('#findings .finding'),
    ...['.kind', '.tile', '.head', '#figures a'].map(selector => document.querySelector(selector))].map(link => link.hash));

  for (const address of [...links, ...['cn027', 'rack4-rail0', '140', 'cn[001-060]', 'cn001,cn048'].map(query => `#q=${query}`)]) {
    await page.evaluate(hash => document.location.hash = hash, address);
    await settled(page);
    await check(await heading(page));
  }
}

// Each piece of text that shows, with its size and its contrast to what is behind it.
const writing = page => page.evaluate(() => {
  const brightness = colour => colour.match(/[\d.]+/g).slice(0, 3).map(value => value / 255)
    .reduce((sum, value, i) => sum + [0.2126, 0.7152, 0.0722][i] * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4), 0.05);
  const ground = one => /^rgba.*, 0\)$/.test(getComputedStyle(one).backgroundColor) ? ground(one.parentElement) : getComputedStyle(one).backgroundColor;

  return [...document.querySelectorAll('body *')]
    .filter(one => one.checkVisibility() && [...one.childNodes].some(node => node.nodeName === '#text' && node.data.trim()))
    .map(one => {
      const style = getComputedStyle(one), [ink, paper] = [style.color, ground(one)].map(brightness);
      return {text: one.textContent, size: parseFloat(style.fontSize), contrast: Math.max(ink / paper, paper / ink), isOnDark: paper < ink};
    });
});

onPage('the address holds what is chosen, for Back, reload and links', 'sample.html', async page => {
  const first = await heading(page);

  assert.equal(await page.title(), 'Hall 2');
  assert.equal(await text(page, 'h1'), 'Hall 2');
  await choose(page, '#findings .finding', 'cn027');

  const link = page.url(), slow = await heading(page);
  await find(page, 'cn[001-002] & 100%');
  await choose(page, '.port.marked');
  await page.reload();
  assert.equal(await page.title(), 'rack1-rail0 port 1 · Hall 2');
  for (const title of ['2 hosts on 1 leaf', slow, first]) {
    await page.goBack();
    await settled(page);
    assert.equal(await heading(page), title);
  }
  await page.goto('about:blank');
  await page.goto(link);
  assert.match(await text(page, '#findings [aria-current]'), /^cn027/);
});

onPage('a link to what this scan lacks says so', 'sample.html#port=S-0002c90300000110:999', async page => {
  assert.equal(await heading(page), 'This port is not on this page.');
});

onPage('a link to a finding far down a list shows it there', 'crowded.html', async page => {
  for (let i = 0; i < 3; i++) await choose(page, '#findings .more');
  await page.locator('#findings .finding').last().click();
  await page.reload();
  assert.match(await text(page, '.label'), /300 of 300/);
  assert.ok(await isOnScreen(page, '#findings [aria-current]'));
});

for (const viewport of [LAPTOP, {width: 1920, height: 1080}, {width: 1024, height: 768}])
  onPage(`nothing jumps or overflows at ${viewport.width}x${viewport.height}`, 'sample.html', async page => {
    const places = () => page.locator('#query, #details, #findings .finding, #map a').evaluateAll(all => all.map(one => {
      const {x, y, width, height} = one.getBoundingClientRect();
      return [x, y + (one.parentElement.closest('.scrolls')?.scrollTop ?? 0), width, height].map(Math.round).join();
    }));
    const before = await places();

    await everyView(page, async view => {
      assert.deepEqual(await places(), before, view);
      assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight &&
        [...document.querySelectorAll('html, .scrolls')].every(pane => pane.scrollWidth <= pane.clientWidth)), view);
    });
  }, {viewport});

for (const colorScheme of ['light', 'dark'])
  onPage(`it follows the ${colorScheme} theme, and all text is 12 px or more and stands out`, 'sample.html', async page => {
    assert.equal((await writing(page))[0].isOnDark, colorScheme === 'dark');
    await everyView(page, async view =>
      assert.deepEqual((await writing(page)).filter(({size, contrast}) => size < 12 || contrast < 4.5), [], view));
  }, {colorScheme});

onPage('the keyboard reaches everything, with one Tab for each list, panel and map', 'sample.html', async page => {
  const tabsTo = async selector => {
    let presses = 0;
    for (; await page.locator(`${selector}:focus`).count() === 0; presses++) {
      assert.ok(presses < 15, selector);
      await page.keyboard.press('Tab');
    }
    return presses;
  };

  await tabsTo('#findings .finding');
  for (let i = 0; i < 2; i++) await press(page, 'ArrowDown');
  assert.match(await text(page, '#details .message'), /^cn013/);
  await tabsTo('#map a');
  await press(page, 'End');
  await press(page, 'ArrowUp');
  await press(page, 'Enter');
  assert.equal(await heading(page), 'rack4-rail[0-3]');
  await press(page, '/');
  await page.keyboard.type('rack4-rail0\n');
  await settled(page);
  await tabsTo('.panel a');
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowDown', 'Enter']) await press(page, key);
  assert.equal(await heading(page), 'rack4-rail0 port 4');
  assert.equal(await tabsTo('.end'), 1);
  await press(page, 'Escape');
  assert.equal(await page.locator('#query:focus').inputValue(), '');
});

onPage('a map of 144 leaves is one stop for Tab', 'torus.html', async page => {
  assert.equal(await page.locator('#map a:not([tabindex="-1"])').count(), 1);
});

onPage('a print starts with the chosen finding, in light colours, and cuts nothing off', 'sample.html', async page => {
  await choose(page, '#findings .finding', 'cn027');
  await page.emulateMedia({media: 'print'});

  const [details, list, map] = await Promise.all(['#details', '#list', '#where'].map(id => page.locator(id).boundingBox()));
  assert.ok(details.y < 100 && details.y + details.height <= list.y && list.y + list.height <= map.y);
  assert.ok(await page.locator('.scrolls').evaluateAll(panes => panes.every(pane => pane.scrollHeight <= pane.clientHeight + 1)));
  assert.equal(await page.locator('h1').evaluate(title => getComputedStyle(title).color), 'rgb(26, 34, 48)');
}, {colorScheme: 'dark'});

onPage('a description, a title or an address full of markup stays text', 'markup.html#q=<img src=x onerror=alert(2)>', async page => {
  const markup = /<\/script><img src=x onerror=alert\(1\)><!-- <b>&amp;"\/\* script \*\/\\xE2\\x80\\xAE/i;

  assert.match(await text(page, 'h1'), markup);
  assert.match(await text(page, '#findings .finding'), /<\/script><img src=x onerror=alert\(1\)><!--/);
  await find(page, '*onerror*');
  await choose(page, '.panel p a');
  assert.match(await text(page, '#details .description'), markup);
  assert.equal(await page.locator('img, script').count(), 2);
});
