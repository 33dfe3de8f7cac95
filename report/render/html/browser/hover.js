// Shows the values under the pointer, with a cursor on every chart that shares the axis.
// The values come formatted in data attributes; nothing is worked out here.

const tip = element('div', {className: 'tip', hidden: true});
const axes = new Map();
let cursors = [];

function element(tag, properties)
{
    return Object.assign(document.createElement(tag), properties);
}

function axisOf(node)
{
    const id = node.dataset.axis;
    if (!axes.has(id)) {
        const {reach, places, names} = document.getElementById(`axis-${id}`).dataset;
        axes.set(id, {
            reach: Number(reach),
            places: places.split(' ').map(Number),
            names: names.split('\n'),
        });
    }
    return axes.get(id);
}

function nearestStop({places}, place)
{
    const distances = places.map(at => Math.abs(at - place));
    return distances.indexOf(Math.min(...distances));
}

// Of a heat map's bands only the one under the pointer; else all the series.
function seriesAt(plot, height)
{
    const series = [...plot.querySelectorAll('[data-values]')];
    if (!plot.querySelector('.heat'))
        return series;
    return [series[Math.min(Math.floor(height * series.length), series.length - 1)]];
}

function describe(series, place)
{
    const {name, unit, values} = series.dataset;
    const axis = axisOf(series);
    const stop = nearestStop(axis, place);
    const value = values.split(' ')[stop];
    // A baseline has stops of its own, and may have none here.
    if (!value || Math.abs(axis.places[stop] - place) > axis.reach)
        return [];
    const swatch = element('i');
    swatch.style.background = series.getAttribute('color');
    return [
        swatch,
        element('span', {textContent: name}),
        element('b', {textContent: `${value} ${unit}`.trim()}),
    ];
}

function drawCursor(plot, place)
{
    const line = document.createElementNS(plot.namespaceURI, 'line');
    const x = `${100 * place}%`;
    for (const [name, value] of Object.entries({class: 'cursor', x1: x, x2: x, y2: '100%'}))
        line.setAttribute(name, value);
    return plot.appendChild(line);
}

// Beside the pointer, on whichever side has room.
function placeTip({clientX, clientY})
{
    const {clientWidth, clientHeight} = document.documentElement;
    const {offsetWidth, offsetHeight} = tip;
    const gap = 16;
    const fitsRight = clientX + gap + offsetWidth < clientWidth;
    const left = fitsRight ? clientX + gap : clientX - gap - offsetWidth;
    const top = Math.min(clientY + gap, clientHeight - offsetHeight - gap);
    tip.style.left = `${Math.max(left, 4)}px`;
    tip.style.top = `${Math.max(top, 4)}px`;
}

function hide()
{
    tip.hidden = true;
    cursors.forEach(cursor => cursor.remove());
    cursors = [];
}

function show(event)
{
    hide();
    const frame = event.target.closest('.frame');
    if (!frame)
        return;
    const plot = frame.querySelector('.plot');
    const box = frame.getBoundingClientRect();
    const down = (event.clientY - box.top - plot.y.baseVal.value) / plot.height.baseVal.value;
    const axis = axisOf(plot);
    const stop = nearestStop(axis, (event.clientX - box.left) / box.width);
    const place = axis.places[stop];
    const lines = seriesAt(plot, Math.max(1 - down, 0)).flatMap(series => describe(series, place));
    tip.replaceChildren(element('header', {textContent: axis.names[stop]}), ...lines);
    tip.hidden = false;
    placeTip(event);
    const sharers = document.querySelectorAll(`.plot[data-axis="${plot.dataset.axis}"]`);
    cursors = [...sharers].map(sharer => drawCursor(sharer, place));
}

document.querySelector('main').append(tip);
document.body.addEventListener('pointermove', show);
document.body.addEventListener('pointerdown', show);
document.body.addEventListener('mouseleave', hide);
document.addEventListener('scroll', hide);
