import type { Member } from "../../room/member.ts";
import type { ClientAddresses } from "./client-address.ts";
import { overLimit } from "./refusals.ts";

/** How many clients an address may have that have yet to connect, for each room that it may be in. */
const UNCONNECTED_PER_ROOM = 2;

/** Limits the rooms that each address has clients in, and those of its clients that hold seats and have not come. */
export class AddressRooms {
  private readonly addresses: ClientAddresses;
  private readonly mostRooms: number;
  /** Each address's clients, with the keys of their rooms. */
  private readonly clients = new Map<string, Map<Member, string>>();

  constructor(addresses: ClientAddresses, mostRooms: number) {
    this.addresses = addresses;
    this.mostRooms = mostRooms;
  }

  /** Throws if the address may not join this room. */
  check(address: string, roomKey: string): void {
    const { mostRooms } = this;
    const clients = [...(this.clients.get(address) ?? [])].filter(([{ session }]) => !session.ending);
    const rooms = new Set(clients.map(([, key]) => key));
    if (!rooms.has(roomKey) && rooms.size >= mostRooms)
      throw overLimit("address_rooms", 429, `Players at your address are in ${mostRooms} rooms already.`);
    if (clients.filter(([{ arrived }]) => !arrived).length >= mostRooms * UNCONNECTED_PER_ROOM) {
      const message = "Too many players at your address have yet to connect. Try again in a moment.";
      throw overLimit("address_unconnected", 429, message);
    }
  }

  add(address: string, roomKey: string, member: Member): void {
    if (this.addresses.isExempt(address)) return;
    this.clients.set(address, (this.clients.get(address) ?? new Map<Member, string>()).set(member, roomKey));
  }

  /** Forgets the clients that have gone. */
  sweep(): void {
    for (const [address, clients] of this.clients) {
      for (const member of clients.keys()) if (member.session.ending) clients.delete(member);
      if (clients.size === 0) this.clients.delete(address);
    }
  }
}
