// Takes a picture of a page in the current folder, without the sections that have the given ids:
// screenshot.js PAGE WIDTH HEIGHT [ID]... > FILE.png
'use strict';

const {withTab} = require('./tab.js');

const [page, width, height, ...ids] = process.argv.slice(2);
withTab(async tab => {
    const size = {width: Number(width), height: Number(height)};
    await tab.visit(page, size);
    for (const id of ids)
        await tab.run(unwanted => document.getElementById(unwanted).closest('table').remove(), id);
    process.stdout.write(await tab.screenshot({x: 0, y: 0, ...size}));
});
