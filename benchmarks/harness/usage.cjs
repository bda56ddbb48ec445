// Loaded before a timed Node process, to report what it used.
process.on("exit", () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const usage = { cpu: (userCPUTime + systemCPUTime) / 1000, megabytes: maxRSS / 1024 };
  require("node:fs").writeSync(3, JSON.stringify(usage));
});
