// Checks the syntax of style sheets, and each declaration against CSS's grammar.
'use strict';

const csstree = require('css-tree');
const fs = require('fs');

function lint(file)
{
    const complain = (line, message) => {
        console.error(`${file}:${line}: ${message}`);
        process.exitCode = 1;
    };
    const text = fs.readFileSync(file, 'utf8');
    const onParseError = error => complain(error.line, error.message);
    csstree.walk(csstree.parse(text, {positions: true, onParseError}), {
        visit: 'Declaration',
        enter(declaration) {
            const variables = [...csstree.generate(declaration).matchAll(/var\((--[\w-]+)/g)];
            for (const [, name] of variables.filter(([, used]) => !text.includes(`${used}:`)))
                complain(declaration.loc.start.line, `${name} is never set`);
            if (declaration.property.startsWith('--'))
                return;
            // What a variable holds is not known here, so only the property's name is checked.
            const error = variables.length ? csstree.lexer.checkPropertyName(declaration.property)
                                           : csstree.lexer.matchDeclaration(declaration).error;
            if (error)
                complain(declaration.loc.start.line, error.message);
        },
    });
}

process.argv.slice(2).forEach(lint);
