async function retry(attempt, { most, backoff }, sleep) {
  for (let made = 1; ; made++) {
    try {
      return await attempt();
    } catch (error) {
      if (made >= most) throw error;
      await sleep(backoff);
    }
  }
}

const settled = () => new Promise(setImmediate);

export default {
  start({ MAX_ATTEMPTS: most, BACKOFF: backoff }) {
    const run = { state: "Trying", attempts: 0, left: 0 };
    const attempt = () =>
      new Promise((resolve, reject) => {
        Object.assign(run, { state: "Trying", attempts: run.attempts + 1, resolve, reject });
      });
    const sleep = (left) => new Promise((wake) => Object.assign(run, { state: "Waiting", left, wake }));
    retry(attempt, { most, backoff }, sleep).then(
      () => Object.assign(run, { state: "Succeeded" }),
      () => Object.assign(run, { state: "GaveUp" }),
    );
    return run;
  },
  actions: {
    Succeed: (run) => run.resolve(),
    Fail: (run) => run.reject(new Error("Down")),
    Tick: (run) => run.left--,
    TryAgain: (run) => run.left <= 0 && run.wake(),
    Refuse: (run) => run.left <= 0 && run.wake(),
  },
  async observe(run) {
    await settled();
    return { retry_state: run.state, attempts: run.attempts };
  },
};
