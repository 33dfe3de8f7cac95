// The cases of ../browser.sh, each on the pages in the current folder: cases.js CASE [ARGUMENT]...
'use strict';

const assert = require('assert').strict;
const {withTab} = require('../../../support/browser/tab.js');

const PHONE_WIDTH = 375;

const chart = title => `svg[aria-label="${title}"]`;

function assertQuiet(tab, file)
{
    assert.deepEqual(tab.messages, []);
    assert.deepEqual(tab.requests, [`/${file}`]);
}

function assertNear(actual, expected)
{
    assert.ok(Math.abs(actual - expected) <= 2, `${actual} is not near ${expected}`);
}

// Runs in the page: the titles of the charts that fit the window and have marks across them.
function drawnCharts()
{
    const isDrawn = (path, frame) => {
        const {stroke, fill} = getComputedStyle(path);
        return (stroke !== 'none' || fill !== 'none') && !path.matches('.veil') &&
               path.getBoundingClientRect().width > frame.width / 3;
    };
    return [...document.querySelectorAll('.frame > svg')].filter(svg => {
        const frame = svg.getBoundingClientRect();
        return svg.checkVisibility() && frame.width > 250 && frame.right <= innerWidth &&
               [...svg.querySelectorAll('path')].some(path => isDrawn(path, frame));
    }).map(svg => svg.getAttribute('aria-label'));
}

// Runs in the page: the box of the first element, or of the first with that text.
function boxOf(selector, text)
{
    const nodes = [...document.querySelectorAll(selector)];
    return nodes.find(node => !text || node.textContent === text).getBoundingClientRect().toJSON();
}

async function complete(tab)
{
    const titles = [
        'Response time', 'Heat map', 'Throughput', 'Threads', 'Errors', 'Response codes', 'Bytes',
        'Latency and Connect', 'Percentiles', 'Histogram', 'Throughput by threads',
        'Response time by threads',
    ];
    for (const policy of [true, false]) {
        for (const width of [1280, PHONE_WIDTH]) {
            await tab.visit('report.html', {policy, width});
            assert.deepEqual(await tab.run(drawnCharts), titles);
            assert.deepEqual(await tab.texts('#verdict'), ['Failed']);
            assert.equal((await tab.texts('.tile .value')).length, 6);
            assert.deepEqual((await tab.texts('h2')).slice(0, 5),
                             ['Checks', 'Labels', 'Against the baseline', 'Errors', 'Over time']);
            assert.ok(await tab.run(boxOf, `${chart('Response time')} [stroke-dasharray]`));
            // This shows that the policy is in force, and that nothing else blocks the extras.
            assert.deepEqual(await tab.run(() => [document.styleSheets.length > 0,
                                                  Boolean(document.querySelector('input'))]),
                             [!policy, !policy]);
            if (!policy)
                assert.equal(await tab.run(() => document.documentElement.scrollWidth), width);
            assertQuiet(tab, 'report.html');
        }
    }
    await tab.send('Emulation.setEmulatedMedia', {media: 'print'});
    assert.deepEqual(await tab.texts('nav'), []);
}

// The run takes 100 ms at one request a second, and from halfway on 300 ms at four.
async function truthful(tab)
{
    const times = chart('Response time');
    for (const policy of [true, false]) {
        await tab.visit('report.html', {policy});
        const heightOf = async name => {
            const {top, bottom} = await tab.run(boxOf, `${times} text`, name);
            return (top + bottom) / 2;
        };
        const line = await tab.run(boxOf, `${times} .lines path`);
        assertNear(line.top, await heightOf('300ms'));
        assertNear(line.bottom, await heightOf('100ms'));
        const frame = await tab.run(boxOf, times);
        const peak = await tab.run(boxOf, `${times} .plot > rect`);
        const minute = await tab.run(boxOf, `${times} text`, '23:01:00');
        assertNear(peak.left, frame.left + frame.width / 2);
        assertNear(peak.left, minute.left + minute.width / 2);
        assertNear(peak.right, frame.right);
    }
    const tip = () => tab.texts('.tip > :not(i)');
    await tab.point(times, 0.3);
    assert.deepEqual((await tip()).slice(0, 3),
                     ['2023-11-14 23:00:30 to 23:00:40', 'Median', '100 ms']);
    await tab.point(chart('Throughput'), 0.8);
    assert.deepEqual(await tip(), ['2023-11-14 23:01:30 to 23:01:40', 'Succeeded', '4.0 /s']);
    assert.ok((await tab.texts('.cursor')).length > 3, 'the charts over time share the cursor');
    await tab.point(chart('Heat map'), 0.8, 0.1);
    assert.deepEqual((await tip()).slice(1), ['300ms to under 310ms', '40']);
    await tab.point('h1');
    assert.deepEqual(await tip(), []);
    assertQuiet(tab, 'report.html');
}

async function tables(tab)
{
    const table = '#labels ~ .grid';
    const labels = () => tab.texts(`${table} tbody tr > :first-child`);
    const ends = async () => (await labels()).filter((_, at) => at < 2 || at > 60);
    await tab.visit('report.html');
    assert.equal((await labels()).length, 63);
    await tab.click(`${table} th:nth-child(7)`);
    assert.deepEqual(await ends(), ['Search', 'page 60', 'search/all', 'broken']);
    await tab.click(`${table} th:nth-child(7)`);
    assert.deepEqual(await ends(), ['search/all', 'page 1', 'Search', 'broken']);
    await tab.click(`${table} thead th`);
    assert.deepEqual((await labels()).slice(0, 3), ['broken', 'page 1', 'page 2']);

    await tab.click('nav input');
    await tab.send('Input.insertText', {text: 'SEARCH'});
    assert.deepEqual(await labels(), ['Search', 'search/all']);
    assert.deepEqual(await tab.texts(`${table} tfoot th`), ['ALL']);
    assert.deepEqual(await tab.texts('#errors ~ .grid tbody tr'), []);
    assert.deepEqual(await tab.texts('.label > summary > b'), ['Search']);
    assertQuiet(tab, 'report.html');

    await tab.visit('report.html', {policy: true});
    const cells = () => tab.texts('#labels ~ * tbody tr > :first-child');
    assert.equal((await cells()).length, 30);
    await tab.click('.rest > summary');
    assert.equal((await cells()).length, 63);
    await tab.click(`${table} a`);
    await tab.point('h1');
    assert.deepEqual(await tab.texts('.label[open] > summary > b'), ['Search']);
    assert.deepEqual((await tab.run(drawnCharts)).slice(-2), ['Percentiles', 'Histogram']);
    assertQuiet(tab, 'report.html');
}

// The baseline ends halfway, never had 10 of the 20 threads, and has a label that is gone.
async function baseline(tab)
{
    const isInTip = async (title, across) => {
        await tab.point(chart(title), across);
        return (await tab.texts('.tip span')).some(name => name.startsWith('Baseline'));
    };
    await tab.visit('report.html');
    for (const [across, isThere] of [[0.25, true], [0.5, false], [0.99, true]])
        assert.equal(await isInTip('Throughput by threads', across), isThere, `load at ${across}`);
    for (const [across, isThere] of [[0.01, true], [0.48, true], [0.52, false]])
        assert.equal(await isInTip('Throughput', across), isThere, `time at ${across}`);

    const labels = () => tab.texts('#baseline ~ .grid tbody tr > :first-child');
    assert.deepEqual(await labels(), ['page', 'old gone']);
    await tab.click('nav input');
    await tab.send('Input.insertText', {text: 'g'});
    assert.deepEqual(await labels(), ['page']);
    assertQuiet(tab, 'report.html');
}

async function hostile(tab, text, folder)
{
    const assertHarmless = async file => {
        assert.equal(await tab.run(() => document.images.length), 0);
        assertQuiet(tab, file);
    };
    for (const policy of [true, false]) {
        await tab.visit('index.html', {policy});
        assert.deepEqual(await tab.run(drawnCharts), ['Response time', 'Throughput', 'Errors']);
        assert.deepEqual(await tab.texts('#runs ~ .grid a'), [folder, 'plain']);
        assert.ok((await tab.texts('#labels ~ .grid a')).includes(text));
        await assertHarmless('index.html');
        await tab.loading(() => tab.click('#runs ~ .grid a'));
        assert.deepEqual(await tab.texts('h1'), ['Load test report']);

        await tab.visit('report.html', {policy});
        assert.deepEqual((await tab.texts('#errors ~ .grid td')).slice(0, 3), [text, text, text]);
        for (const section of ['labels', 'baseline', 'workers'])
            assert.ok((await tab.texts(`#${section} ~ .grid td`)).includes(text), section);
        assert.ok((await tab.texts('#checks ~ .grid td')).includes(`${text}:errors<1`));
        await assertHarmless('report.html');
    }
    await tab.point(chart('Response codes'));
    assert.deepEqual(await tab.texts('.tip span'), ['200', text]);
    await assertHarmless('report.html');
}

const [name, ...values] = process.argv.slice(2);
withTab(tab => ({complete, truthful, tables, baseline, hostile})[name](tab, ...values));
