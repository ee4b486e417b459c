// For the tests, which drive the pages that test/graph-export-page.bats has made in the working directory.
import assert from 'node:assert/strict';
import {after, test} from 'node:test';
import {LAPTOP, launch, newTab, open} from './browser.js';

const browser = await launch();
const {page: tab, troubles} = await newTab(browser);
after(() => browser.close());

// The tests share one tab, which takes longer to start than most of them take to run.
export function onPage(name, file, steps, {viewport = LAPTOP, colorScheme = 'light'} = {}) {
  test(name, async () => {
    await tab.setViewportSize(viewport);
    await tab.emulateMedia({media: 'screen', colorScheme});
    await open(tab, file);
    await steps(tab);
    assert.deepEqual(troubles.splice(0), []);
  });
}

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const text = async (page, selector) => (await texts(page, selector)).join('|');

// What the section with this heading offers to copy.
export const copyable = (page, heading) => text(page, `#details section:has(> h3:has-text("${heading}")) code`);

// Such as "leaf1:3,4 spine1:9": the panels that show, with their ports of this class.
export const ports = (page, name = 'marked') => page.locator('.panel').evaluateAll((panels, selector) => panels.map(panel =>
  `${panel.querySelector('a').textContent}:${[...panel.querySelectorAll(selector)].map(port => port.textContent)}`).join(' '), `.port.${name}`);

// Whether there are such elements, and each shows whole without scrolling.
export const isOnScreen = (page, selector) => page.locator(selector).evaluateAll(all => all.length > 0 && all.every(one => {
  const box = one.getBoundingClientRect(), pane = one.closest('.scrolls').getBoundingClientRect();
  return box.top >= pane.top && box.bottom <= Math.min(pane.bottom, innerHeight) && box.right <= pane.right && one.scrollHeight <= one.clientHeight + 1;
}));
