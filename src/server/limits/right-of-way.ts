/** Node reads no more datagrams than this from a socket in one turn of the event loop. */
const DATAGRAMS_PER_TURN = 32;
/** So a flood of datagrams cannot stop other work. */
const MOST_TURNS_YIELDED = 8;

let datagrams = 0;

export function countDatagram(): void {
  datagrams++;
}

/**
 * Lets datagrams go first. While turns are long, a flood of them fills the kernel's buffer, which then drops the
 * players' too. So work that can wait sits out a turn in which some were left unread.
 */
export class RightOfWay {
  private seen = datagrams;
  private yielded = 0;

  /** Ask once a turn. */
  mustYield(): boolean {
    const isBacklog = datagrams - this.seen >= DATAGRAMS_PER_TURN;
    this.seen = datagrams;
    this.yielded = isBacklog && this.yielded < MOST_TURNS_YIELDED ? this.yielded + 1 : 0;
    return this.yielded > 0;
  }
}
