// The error class that the package's functions throw.

export class SlidebaseError extends Error {
  name = "SlidebaseError";

  /**
   * @param {string} message
   * @param {string} [kind]
   * @param {string} [reason]
   * @param {{name: string, value: string | null}[]} [settings]
   */
  constructor(message, kind = "input", reason = message, settings = []) {
    super(message);
    this.kind = kind;
    this.reason = reason;
    this.settings = settings;
  }
}
