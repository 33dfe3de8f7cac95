// A browser tab on the files of the current folder, which a server on loopback hands out.
'use strict';

const {once} = require('events');
const fs = require('fs');
const http = require('http');
const {Chromium} = require('./chromium.js');

const JENKINS_POLICY =
    'sandbox allow-same-origin; default-src \'none\'; img-src \'self\'; style-src \'self\';';

// Browsers ask every site for this, whatever its pages say.
const ICON_PATH = '/favicon.ico';

function serve(request, response, isUnderPolicy)
{
    const file = `.${decodeURIComponent(new URL(request.url, 'http://127.0.0.1').pathname)}`;
    if (request.url === ICON_PATH || !fs.existsSync(file)) {
        response.writeHead(request.url === ICON_PATH ? 204 : 404).end();
        return;
    }
    if (isUnderPolicy)
        response.setHeader('Content-Security-Policy', JENKINS_POLICY);
    response.writeHead(200, {'Content-Type': 'text/html', 'Cache-Control': 'no-store'});
    response.end(fs.readFileSync(file));
}

class Tab {
    async start()
    {
        this.browser = new Chromium();
        this.server =
            http.createServer((request, response) => serve(request, response, this.isUnderPolicy));
        await once(this.server.listen(0, '127.0.0.1'), 'listening');
        this.origin = `http://127.0.0.1:${this.server.address().port}`;
        const {targetId} = await this.browser.send('Target.createTarget', {url: 'about:blank'});
        const target = {targetId, flatten: true};
        this.sessionId = (await this.browser.send('Target.attachToTarget', target)).sessionId;
        this.listen();
        await Promise.all(['Log', 'Network', 'Page', 'Runtime'].map(x => this.send(`${x}.enable`)));
    }

    // Since the last visit began, `requests` has the addresses and `messages` the console's lines.
    listen()
    {
        this.requests = [];
        this.messages = [];
        this.browser.on('Network.requestWillBeSent', ({request}) => {
            if (request.url !== this.origin + ICON_PATH && !request.url.startsWith('data:'))
                this.requests.push(request.url.replace(this.origin, ''));
        });
        this.browser.on('Log.entryAdded', ({entry}) => this.messages.push(entry.text));
        for (const event of ['Runtime.consoleAPICalled', 'Runtime.exceptionThrown'])
            this.browser.on(event, details => this.messages.push(JSON.stringify(details)));
    }

    send(method, params)
    {
        return this.browser.send(method, params, this.sessionId);
    }

    async visit(file, {policy = false, width = 1280, height = 900, dark = false} = {})
    {
        Object.assign(this, {isUnderPolicy: policy, requests: [], messages: []});
        await this.send('Emulation.setDeviceMetricsOverride',
                        {width, height, deviceScaleFactor: 1, mobile: false});
        const features = [{name: 'prefers-color-scheme', value: dark ? 'dark' : 'light'}];
        await this.send('Emulation.setEmulatedMedia', {features});
        await this.loading(() => this.send('Page.navigate', {url: `${this.origin}/${file}`}));
    }

    // Does something that leads to another page, and waits for that page.
    async loading(action)
    {
        await Promise.all([once(this.browser, 'Page.loadEventFired'), action()]);
    }

    // Runs a function inside the page, also where the page's own scripts are blocked.
    async run(code, ...values)
    {
        const expression = `(${code})(...${JSON.stringify(values)})`;
        const {result, exceptionDetails} =
            await this.send('Runtime.evaluate', {expression, returnByValue: true});
        if (exceptionDetails)
            throw new Error(`${expression}: ${result.description}`);
        return result.value;
    }

    texts(selector)
    {
        return this.run(wanted => [...document.querySelectorAll(wanted)]
                                      .filter(node => node.checkVisibility())
                                      .map(node => node.textContent.trim()),
                        selector);
    }

    // Moves the mouse to a place in an element, given in shares of its width and height.
    async point(selector, across = 0.5, down = 0.5)
    {
        const box = await this.run(wanted => {
            const node = document.querySelector(wanted);
            node.scrollIntoView({block: 'center'});
            return node.getBoundingClientRect().toJSON();
        }, selector);
        // A screenshot waits for a frame, after which the scrolling is over.
        await this.screenshot({x: 0, y: 0, width: 1, height: 1}, false);
        const place = {x: box.x + across * box.width, y: box.y + down * box.height};
        await this.send('Input.dispatchMouseEvent', {type: 'mouseMoved', ...place});
        return place;
    }

    async click(selector)
    {
        const place = await this.point(selector);
        for (const type of ['mousePressed', 'mouseReleased'])
            await this.send('Input.dispatchMouseEvent',
                            {type, ...place, button: 'left', clickCount: 1});
    }

    // A PNG of a part of the page.
    async screenshot(clip, captureBeyondViewport = true)
    {
        const {data} = await this.send('Page.captureScreenshot',
                                       {clip: {...clip, scale: 1}, captureBeyondViewport});
        return Buffer.from(data, 'base64');
    }

    async close()
    {
        if (this.browser)
            await this.browser.close();
        if (this.server)
            this.server.close();
    }
}

// Hands a new tab to `use`, and closes all afterwards. A failure sets the exit status.
async function withTab(use)
{
    const tab = new Tab();
    process.exitCode = 1; // also if Node ends because what we wait for can never come
    try {
        await tab.start();
        await use(tab);
        process.exitCode = 0;
    } catch (error) {
        console.error(error);
    }
    await tab.close();
}

module.exports = {withTab};
