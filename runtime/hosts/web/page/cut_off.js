// Says so if the page was cut off in download. The player's script is at the page's end and would then never
// run, so this is a script of its own, at the start. It can count on nothing else being there.
//
// If it is the connection that breaks, Chromium tells the page nothing. The loading curtain's hint is for that.
document.addEventListener("readystatechange", () => {
    if (document.getElementById("end")) return;
    const body = document.body ?? document.documentElement.appendChild(document.createElement("body"));
    body.innerHTML = `<main id="stage"><div id="curtain"><div class="card" role="alert">
        <h1>This game was cut off</h1>
        <p>Only part of it has arrived. Reload the page, or download it again.</p>
        <button type="button" class="chosen">Reload</button>
    </div></div></main>`;
    body.querySelector("button")?.addEventListener("click", () => location.reload());
});

// A busy Chromium also drops what it had not yet parsed, which may be the curtain itself.
const hintMilliseconds = 4000;
const hint = document.createElement("p");
hint.textContent = "If nothing happens, the download was cut off. Reload the page.";
hint.style.cssText = "position: fixed; z-index: 1; margin: 16px";
const timer = setInterval(() => document.documentElement.append(hint), hintMilliseconds);
new MutationObserver((_, observer) => {
    if (!document.querySelector("#slow, .card button")) return;
    observer.disconnect();
    clearInterval(timer);
    hint.remove();
}).observe(document, { childList: true, subtree: true });
