// What every measuring process needs.

/** Processor time of the whole process: blind to other programs, but not to extra threads. */
export function processorClock(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Sends the answer to the parent, or else prints it, and exits: an engine's idle workers would keep the process alive. */
export function reply(answer: object): void {
  const exit = (): never => process.exit();
  if (process.send) process.send(answer, exit);
  else process.stdout.write(`${JSON.stringify(answer, null, 1)}\n`, exit);
}
