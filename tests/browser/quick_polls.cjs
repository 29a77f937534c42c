// Loaded into Playwright's driver, which has no setting for either of these. If a release words
// them otherwise, nothing is replaced and the tests are only slower.

const Module = require("node:module");

const CHANGES = [
  // At each poll that fails, `expect` describes the whole page in case that poll is the last.
  // This takes longer than what it waits for, and holds the page up meanwhile.
  ["ariaSnapshotForExpectFailure(element, options) {", "$& return undefined;"],
  ["backoffScale = [20, 50, 100, 100, 500]", "backoffScale = [20, 50, 50, 100]"],
];

const compile = Module.prototype._compile;
Module.prototype._compile = function (source, ...rest) {
  const changed = CHANGES.reduce((text, [from, to]) => text.replace(from, to), source);
  return compile.call(this, changed, ...rest);
};
