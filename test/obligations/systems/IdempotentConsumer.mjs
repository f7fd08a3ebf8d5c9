class Consumer {
  inbox = new Set();

  constructor(database) {
    this.database = database;
    this.seen = database.seen;
  }

  handle(id) {
    this.inbox.delete(id);
    if (this.seen.has(id)) return;
    this.database.effects.set(id, this.database.effects.get(id) + 1);
    this.seen.add(id);
  }
}

export default {
  start() {
    const database = { seen: new Set(), effects: new Map(["first", "second"].map((id) => [id, 0])) };
    return { database, consumer: new Consumer(database), acknowledged: new Set() };
  },
  actions: {
    Deliver: ({ consumer }, id) => consumer.inbox.add(id),
    Handle: ({ consumer }, id) => consumer.handle(id),
    Acknowledge: ({ acknowledged }, id) => acknowledged.add(id),
    Crash: (system) => Object.assign(system, { consumer: new Consumer(system.database) }),
  },
  observe: ({ database, consumer, acknowledged }) => ({
    effects: database.effects,
    inbox: consumer.inbox,
    acknowledged,
  }),
};
