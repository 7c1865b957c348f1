// Runs a StreamModel as stream.js does, on a fake clock, against a daemon that follows `sync`.

/** CLOCK_MONOTONIC less the page's clock. */
const UPTIME = 81234.5678;

/**
 * `path(t)` is x. The other functions take the page's time, or the number of a refresh or frame.
 * The result has the draws, and the requests with their times.
 */
function simulate({
  seconds = 6, path = (t) => 20 * Math.sin(2 * t), period = () => 1 / 59.92,
  lateness = () => 0, isDropped = () => false, transit = () => 0.001,
  isFirstRelease = false, range = [-24, 24], leavesAt = Infinity,
}) {
  const model = new StreamModel();
  model.receive({ type: "hello", settings: { range, rate: 30, ...(isFirstRelease || { step: 0 }) } }, 0);
  const [draws, requests, underWay] = [[], [], []];
  let [sync, last, newest, isPending, count, frameCount] = [null, null, null, false, 0, 0];
  const due = { tick: 0.01, arrival: Infinity, refresh: 0.003, draw: Infinity, timer: Infinity, leave: leavesAt };

  function keepSync(now) {
    const line = model.takeRequest(now);
    if (!line) return;
    requests.push({ at: now, line });
    const [start, interval] = line.split(" ").slice(1).map(Number);
    sync = interval ? { anchor: start - UPTIME - 0.002, interval } : null;
  }

  const handlers = {
    tick(now) {
      const x = clamp(path(now), ...range);
      const vx = x === last?.x ? 0 : (path(now) - path(now - 1e-4)) / 1e-4;
      if (x !== last?.x || last.vx) {
        last = { type: "offset", t: now + UPTIME, x, y: 0, ...(isFirstRelease || { vx, vy: 0 }) };
        underWay.push({ frame: last, at: Math.max(now + transit(frameCount++), underWay.at(-1)?.at ?? 0) });
        due.arrival = underWay[0].at;
      }
      const { anchor, interval } = sync ?? { anchor: now, interval: 1 / 30 };
      due.tick = anchor + Math.ceil((now - anchor) / interval + 0.4) * interval;
    },
    arrival(now) {
      newest = underWay.shift().frame;
      model.receive(newest, now);
      [isPending, due.arrival] = [true, underWay[0]?.at ?? Infinity];
    },
    refresh(now) {
      count += 1;
      if (isPending && !isDropped(count)) due.draw = now + lateness(count);
      due.refresh = now + period(now);
    },
    draw(now) {
      const { x, isMoving } = model.draw(now);
      draws.push({ at: now, x, error: x - path(due.refresh), age: now - (newest.t - UPTIME) });
      [isPending, due.draw, due.timer] = [isMoving, Infinity, now + StreamModel.PATIENCE + 0.01];
      keepSync(now);
    },
    timer(now) {
      due.timer = Infinity;
      keepSync(now);
    },
    leave(now) {
      model.disconnect(now);
      [isPending, due.tick, due.arrival, due.leave] = [true, Infinity, Infinity, Infinity];
    },
  };
  for (;;) {
    const [event, now] = Object.entries(due).reduce((a, b) => (b[1] < a[1] ? b : a));
    if (now > seconds) return { draws, requests };
    handlers[event](now);
  }
}

/** From 0 to 1, and the same on every run. */
const noise = (number) => Math.abs(Math.sin(number * 12.9898) * 43758.5453) % 1;

/** Takes the lines of `parallaxctl render --display 60`. Gives the page's offset for each refresh. */
function replay(messages) {
  const model = new StreamModel();
  return messages.flatMap((message) => {
    if (message.type === "refresh") return [model.draw(message.t - 1 / 60)];
    model.receive(message, message.t ?? 0);
    return [];
  });
}
