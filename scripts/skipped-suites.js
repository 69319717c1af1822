/** A Vitest reporter that ends the run by naming the suites that lacked Redis or PostgreSQL. */
export default class SkippedSuites {
  onTestRunEnd(modules) {
    const skipped = modules
      .flatMap((module) => [...module.children.allSuites()])
      .filter((suite) => suite.state() === "skipped" && /\(needs (Redis|PostgreSQL)/.test(suite.name));
    if (skipped.length === 0) return;
    console.error("Skipped, since Redis or PostgreSQL is not installed:");
    for (const suite of skipped) console.error(`  ${suite.module.relativeModuleId} > ${suite.fullName}`);
  }
}
