// Starts Chromium and speaks its DevTools protocol over a pair of pipes.
'use strict';

const {spawn, spawnSync} = require('child_process');
const {EventEmitter, once} = require('events');
const fs = require('fs');
const os = require('os');
const path = require('path');

const FLAGS = [
    '--headless',
    '--disable-gpu',
    '--disable-quic',
    '--disable-dev-shm-usage',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--no-first-run',
    '--no-proxy-server',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    '--hide-scrollbars',
    '--remote-debugging-pipe',
];

function findProgram()
{
    const names = process.env.CHROMIUM ? [process.env.CHROMIUM] : ['chromium', 'chromium-browser'];
    const name = names.find(candidate => spawnSync(candidate, ['--version']).status === 0);
    if (!name)
        throw new Error('there is no Chromium; run `make deps test`, or name one in CHROMIUM');
    return name;
}

// Emits each event of the protocol under its name.
class Chromium extends EventEmitter {
    constructor()
    {
        super();
        const program = findProgram();
        this.profile = fs.mkdtempSync(path.join(os.tmpdir(), 'tspipe-chromium-'));
        const flags = [...FLAGS, `--user-data-dir=${this.profile}`];
        if (process.getuid() === 0)
            flags.push('--no-sandbox'); // it refuses to start as root otherwise
        this.child = spawn(program, flags, {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
        this.exit = once(this.child, 'exit');
        this.lastId = 0;
        let unread = '';
        this.child.stdio[4].setEncoding('utf8').on('data', data => {
            const messages = (unread + data).split('\0');
            unread = messages.pop();
            for (const message of messages.map(text => JSON.parse(text)))
                this.emit(message.method || `reply ${message.id}`, message.params || message);
        });
    }

    async send(method, params, sessionId)
    {
        const id = ++this.lastId;
        this.child.stdio[3].write(`${JSON.stringify({id, method, params, sessionId})}\0`);
        const death = this.exit.then(() => [{error: {message: 'Chromium ended'}}]);
        const [{result, error}] = await Promise.race([once(this, `reply ${id}`), death]);
        if (error)
            throw new Error(`${method}: ${error.message}`);
        return result;
    }

    async close()
    {
        await this.send('Browser.close').catch(() => this.child.kill());
        await this.exit;
        fs.rmSync(this.profile, {recursive: true, force: true, maxRetries: 10});
    }
}

module.exports = {Chromium};
