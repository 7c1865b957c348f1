// The connection: the daemon's lines in, requests out, and a redraw only while something moves.

(() => {
  const RETRY_MILLISECONDS = 1000;
  const CENTRE = { x: 0, y: 0 };
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

  /** What the controls have changed, to be asked for again after a reconnection. */
  const chosen = new Map();
  let settings = { range: [-5, 5], scale: 1.2, rate: 30 };
  let state = { state: "paused", reason: "away" };
  let isHeld = false;
  let socket;

  // Each frame is reached over one frame's time, so that a faster screen moves evenly.
  let glide = { from: CENTRE, to: CENTRE, start: 0 };
  let isDrawPending = false;

  function position(now) {
    const share = Math.min(1, ((now - glide.start) / 1000) * settings.rate);
    const along = (axis) => glide.from[axis] * (1 - share) + glide.to[axis] * share;
    return { x: along("x"), y: along("y"), hasArrived: share === 1 };
  }

  function redraw() {
    if (isDrawPending) return;
    isDrawPending = true;
    requestAnimationFrame(() => {
      isDrawPending = false;
      const { x, y, hasArrived } = position(performance.now());
      // While the daemon eases into a narrower range, the offset is still outside it.
      const reach = Math.max(reachOf(settings), Math.abs(x), Math.abs(y));
      const frame = { ...(reducedMotion.matches ? CENTRE : { x, y }), reach, scale: settings.scale };
      for (const draw of [drawLandscape, drawCard, drawCube]) draw(frame);
      if (!hasArrived) redraw();
    });
  }

  function moveTo(to) {
    const start = performance.now();
    glide = { from: position(start), to, start };
    redraw();
  }

  function send(request) {
    if (socket.readyState === WebSocket.OPEN) socket.send(request);
  }

  function showState() {
    const isBrowsers = reducedMotion.matches && state.reason !== "away";
    panel.showState(isBrowsers ? { state: "paused", reason: "browser" } : state);
  }

  /** A page that shows no motion lets the daemon switch the sensor off. */
  function pauseOrResume() {
    send(isHeld || document.hidden || reducedMotion.matches ? "pause" : "resume");
    byId("pause").textContent = isHeld ? "Resume" : "Pause";
    showState();
    redraw();
  }

  function receive(message) {
    switch (message.type) {
      case "hello":
      case "settings":
        settings = message.settings;
        panel.showSettings(settings);
        return redraw();
      case "state":
        state = message;
        send("status");
        return showState();
      case "offset":
        panel.showOffset(message, settings);
        return moveTo(message);
      case "status":
        return panel.showStatus(message);
      case "error":
        return panel.showError(message.message);
    }
  }

  function connect() {
    socket = new WebSocket(`ws://${location.host}/`);
    socket.onopen = () => {
      panel.showError("");
      for (const [key, value] of chosen) send(`set ${key}=${value}`);
      pauseOrResume();
    };
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = () => {
      state = { state: "paused", reason: "away" };
      showState();
      moveTo(CENTRE);
      setTimeout(connect, RETRY_MILLISECONDS);
    };
  }

  byId("controls").addEventListener("input", ({ target: { name, value } }) => {
    chosen.set(name, value);
    panel.showError("");
    send(`set ${name}=${value}`);
  });
  byId("recenter").addEventListener("click", () => send("recenter"));
  byId("pause").addEventListener("click", () => {
    isHeld = !isHeld;
    pauseOrResume();
  });
  reducedMotion.addEventListener("change", pauseOrResume);
  document.addEventListener("visibilitychange", pauseOrResume);
  addEventListener("scenesize", redraw);
  // The server takes WebSockets from its own origin only, and localhost is another.
  if (location.hostname === "localhost") location.hostname = "127.0.0.1";
  else connect();
})();
