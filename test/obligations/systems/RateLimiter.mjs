class Limiter {
  used = 0;
  startedAt = 0;

  constructor(limit, window) {
    Object.assign(this, { limit, window });
  }

  roll(now) {
    if (now - this.startedAt < this.window) return;
    this.used = 0;
    this.startedAt = now;
  }

  take() {
    if (this.used >= this.limit) return false;
    this.used++;
    return true;
  }
}

export default {
  start: ({ MAX_REQUESTS, WINDOW }) => ({ limiter: new Limiter(MAX_REQUESTS, WINDOW), now: 0 }),
  actions: {
    Admit: ({ limiter }) => limiter.take(),
    Refuse: ({ limiter }) => limiter.take(),
    Tick(system) {
      system.limiter.roll(system.now);
      system.now++;
    },
    NewWindow: ({ limiter, now }) => limiter.roll(now),
  },
  observe: ({ limiter, now }) => ({ admitted: limiter.used, time_in_window: now - limiter.startedAt }),
};
