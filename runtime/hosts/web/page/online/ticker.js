// A browser does not refresh a hidden tab or a frame that is out of sight, and slows its timers to one a second.
// The other players would have to wait for it. A worker's timers are not slowed.

const stalledMilliseconds = 50;
const script = URL.createObjectURL(
    new Blob(["setInterval(() => postMessage(0), 8)"], { type: "text/javascript" }),
);

/**
 * Calls back often, whenever the display's refreshes have stopped. Gives a function that ends this.
 * @param {(now: number) => void} callback
 */
export function tickWithoutRefreshes(callback) {
    let lastRefresh = performance.now();
    const noteRefresh = () => {
        lastRefresh = performance.now();
        request = requestAnimationFrame(noteRefresh);
    };
    let request = requestAnimationFrame(noteRefresh);
    const worker = new Worker(script);
    worker.onmessage = () => {
        const now = performance.now();
        if (now - lastRefresh > stalledMilliseconds) callback(now);
    };
    return () => {
        worker.terminate();
        cancelAnimationFrame(request);
    };
}
