class Bulkhead {
  busy = 0;

  constructor(slots) {
    this.slots = slots;
  }

  async run(job) {
    if (this.busy >= this.slots) return "refused";
    this.busy++;
    try {
      return await job();
    } finally {
      this.busy--;
    }
  }
}

function submit({ pool, jobs }) {
  const done = pool.run(() => new Promise((_, reject) => jobs.push(() => [reject(new Error("Down")), done])));
  done.catch(() => {});
}

export default {
  start: ({ MAX_CONCURRENT }) => ({ pool: new Bulkhead(MAX_CONCURRENT), jobs: [] }),
  actions: { Admit: submit, Refuse: submit, Finish: ({ jobs }) => Promise.allSettled(jobs.pop()()) },
  observe: ({ jobs }) => ({ in_flight: jobs.length }),
};
