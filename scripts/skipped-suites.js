import { findPostgres } from "./services.js";

/** A Vitest reporter that ends the run by naming the suites that lacked Redis, PostgreSQL or nginx. */
export default class SkippedSuites {
  onTestRunEnd(modules) {
    const skipped = modules
      .flatMap((module) => [...module.children.allSuites()])
      .filter((suite) => suite.state() === "skipped" && /\(needs (Redis|PostgreSQL|nginx)/.test(suite.name));
    const reruns = findPostgres() ? [] : modules.filter(({ project }) => project.name === "postgres");
    if (skipped.length + reruns.length === 0) return;
    console.error("Skipped, since Redis, PostgreSQL or nginx is not installed:");
    for (const suite of skipped) console.error(`  ${suite.module.relativeModuleId} > ${suite.fullName}`);
    for (const module of reruns) console.error(`  ${module.relativeModuleId}, on PostgreSQL`);
  }
}
