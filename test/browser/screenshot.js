// screenshot.js [--dark] [--size 1366x768] [--find TEXT] [--choose TEXT] PAGE PNG: a picture after a search, or
// after choosing the finding that has this text. Prints the seconds until the page had answered.
import process from 'node:process';
import {parseArgs} from 'node:util';
import {choose, find, launch, newTab, open} from './browser.js';

const {values, positionals: [file, path]} = parseArgs({allowPositionals: true, options: {
  dark: {type: 'boolean'}, size: {type: 'string', default: '1366x768'}, find: {type: 'string'}, choose: {type: 'string'},
}});
const [width, height] = values.size.split('x').map(Number);
const browser = await launch();
const start = Date.now();
const {page, troubles} = await newTab(browser, {viewport: {width, height}, colorScheme: values.dark ? 'dark' : 'light'});

await open(page, file);
if (values.find) await find(page, values.find);
if (values.choose) await choose(page, '#findings .finding', values.choose);
await page.screenshot({path});
process.stdout.write([(Date.now() - start) / 1000, ...troubles, ''].join('\n'));
process.exitCode = troubles.length > 0 ? 1 : 0;
await browser.close();
