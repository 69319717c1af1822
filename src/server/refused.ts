/** All that a client is told of a failure that is no refusal. The log has the rest. */
export const SERVER_ERROR = "The server ran into an error.";

/** A request that is turned down, with its HTTP status and a message for the player. */
export class Refused extends Error {
  readonly statusCode: number;

  constructor(statusCode: number, message: string) {
    super(message);
    this.statusCode = statusCode;
  }
}
