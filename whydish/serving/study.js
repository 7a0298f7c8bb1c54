// Runs after textual-serve's script, which starts the terminal in window.onload.
const startTerminal = window.onload;

window.onload = async () => {
  const socket = new URL("socket", location.href);
  socket.protocol = socket.protocol.replace("http", "ws");
  document.getElementById("terminal").dataset.sessionWebsocketUrl = socket.href;

  // The terminal measures its letters once, so the font has to be there first.
  await Promise.allSettled([document.fonts.load('16px "Roboto Mono"')]);
  startTerminal();

  // That script marks the body as the connection opens and closes.
  const when = (mark, act) =>
    new MutationObserver((_, observer) => {
      if (!document.body.classList.contains(mark)) return;
      observer.disconnect();
      act();
    }).observe(document.body, { attributeFilter: ["class"] });

  when("-loaded", () => {
    const focus = () => document.querySelector("#terminal textarea").focus();
    focus();
    document.addEventListener("click", focus);
  });

  let reloading = false;
  addEventListener("beforeunload", () => (reloading = true));
  when("-closed", async () => {
    // Stay here if the server is out of reach, rather than show the browser's error page.
    const reply = await fetch("closed").catch(() => null);
    if (reply && reply.status < 500 && !reloading) location.replace("closed");
  });
};
