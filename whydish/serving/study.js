// Runs after textual-serve's script, which starts the terminal in window.onload.
const startTerminal = window.onload;

window.onload = async () => {
  const socket = new URL("socket", location.href);
  socket.protocol = socket.protocol.replace("http", "ws");
  document.getElementById("terminal").dataset.sessionWebsocketUrl = socket.href;

  // The terminal measures its letters once, so the font has to be there first.
  await Promise.allSettled([document.fonts.load('16px "Roboto Mono"')]);
  startTerminal();
  const focus = () => document.querySelector("#terminal textarea").focus();
  focus();
  document.addEventListener("click", focus);

  // Stay here if the server is out of reach, rather than show the browser's error page.
  let leaving = false;
  addEventListener("beforeunload", () => (leaving = true));
  new MutationObserver(async (_, observer) => {
    if (!document.body.classList.contains("-closed")) return;
    observer.disconnect();
    const reply = await fetch("closed").catch(() => null);
    if (reply && reply.status < 500 && !leaving) location.replace("closed");
  }).observe(document.body, { attributeFilter: ["class"] });
};
