// screenshot.js PAGE PNG [QUERY [CODE]]: a picture after a search, or after choosing a finding.
// Prints the seconds until the page had answered.
import process from 'node:process';
import {find, launch, open} from './browser.js';

const [file, path, query, code] = process.argv.slice(2);
const browser = await launch();
const start = Date.now();
const {page, troubles} = await open(browser, file);

if (query) await find(page, query);
if (code) await page.locator('#findings button', {hasText: code}).first().click();
await page.screenshot({path});
process.stdout.write([(Date.now() - start) / 1000, ...troubles, ''].join('\n'));
process.exitCode = troubles.length > 0 ? 1 : 0;
await browser.close();
