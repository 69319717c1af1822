import { randomBytes } from "node:crypto";
import type { Member } from "../room/member.ts";

/** The secrets by which clients prove that seats are theirs. */
export class SeatTokens {
  private readonly members = new Map<string, Member>();
  private readonly tokens = new WeakMap<Member, string>();
  /** A page may be reloaded again before it has stored its new token, so the old one resumes until that is used. */
  private readonly former = new WeakMap<Member, string>();

  get count(): number {
    return this.members.size;
  }

  /** Whose seats a token holds, if they are still held. */
  memberOf(token: string): Member | undefined {
    const member = this.members.get(token);
    return member?.session.ending ? undefined : member;
  }

  /** Whether a new page that gives this token may take up a member's seats. */
  resumes(member: Member, token: string): boolean {
    return !member.session.ending && (token === this.tokens.get(member) || token === this.former.get(member));
  }

  /** A fresh token each time, so that a page which lost its seats to a newer one cannot come back. */
  issue(member: Member, resumedWith: string | undefined): string {
    const token = randomBytes(18).toString("base64url");
    this.revoke(member);
    this.members.set(token, member);
    this.tokens.set(member, token);
    if (resumedWith) this.former.set(member, resumedWith);
    return token;
  }

  /** The newest token has been used, so its page has it. */
  confirm(member: Member): void {
    this.former.delete(member);
  }

  revoke(member: Member): void {
    this.members.delete(this.tokens.get(member) ?? "");
    this.former.delete(member);
  }
}
