// Sorts a table by the column that is clicked, and filters the labels by a piece of their names.

const collator = new Intl.Collator('en', {numeric: true});

// A cell's first line: its figure or, in a comparison, its change. NaN if it has none.
function numberIn(cell)
{
    const text = cell.firstChild ? cell.firstChild.textContent : '';
    if (text === 'from 0')
        return Infinity;
    return /^\d{4}-\d\d-\d\dT/.test(text) ? Date.parse(text) : parseFloat(text.replace(/,/g, ''));
}

// Numbers start with the largest and words with A. Blanks stay last either way.
function sortBy(title)
{
    const table = title.closest('table');
    const isWords = title.align === 'left';
    const isAscending = title.ariaSort ? title.ariaSort === 'descending' : isWords;
    const sign = isAscending ? 1 : -1;
    const keyed = [...table.tBodies[0].rows].map(row => {
        const cell = row.cells[title.cellIndex];
        return {row, key: isWords ? cell.textContent : numberIn(cell)};
    });
    keyed.sort(({key: a}, {key: b}) => {
        if (isWords)
            return sign * collator.compare(a, b);
        return Number.isNaN(a) - Number.isNaN(b) || sign * ((a > b) - (a < b));
    });
    table.tBodies[0].append(...keyed.map(({row}) => row));
    for (const other of table.tHead.rows[0].cells)
        other.ariaSort = null;
    title.ariaSort = isAscending ? 'ascending' : 'descending';
}

// Puts the rows that were folded away back into their table, which then scrolls in its own box.
function unfold(rest)
{
    const grid = rest.previousElementSibling;
    grid.querySelector('tbody').append(...rest.querySelector('tbody').rows);
    grid.classList.add('long');
    rest.remove();
}

function makeSortable(grid)
{
    const rowCount = grid.querySelectorAll('tbody > tr').length;
    for (const title of rowCount > 1 ? grid.querySelectorAll('thead th') : []) {
        const button = document.createElement('button');
        button.append(...title.childNodes);
        title.append(button);
        title.addEventListener('click', () => sortBy(title));
    }
}

// Without the "new" or "gone" that follows it in a comparison.
function labelIn(node)
{
    const parts = [...node.childNodes].filter(part => part.className !== 'status');
    return parts.map(part => part.textContent).join('');
}

function filterLabels(piece)
{
    const lacks = node => !labelIn(node).toLowerCase().includes(piece.toLowerCase());
    for (const row of document.querySelectorAll('.labels > tbody > tr'))
        row.hidden = lacks(row.cells[0]);
    for (const entry of document.querySelectorAll('details.label'))
        entry.hidden = lacks(entry.querySelector('summary > b'));
}

function addFilter()
{
    const input = Object.assign(document.createElement('input'), {
        type: 'search',
        name: 'filter',
        placeholder: 'Filter labels',
        ariaLabel: 'Filter labels',
    });
    input.addEventListener('input', () => filterLabels(input.value.trim()));
    document.querySelector('nav .menu').after(input);
}

document.querySelectorAll('.rest').forEach(unfold);
document.querySelectorAll('.grid').forEach(makeSortable);
addFilter();
