import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { fetchNearby } from "../../src/client/api.ts";
import type { LanServer } from "../../src/protocol/links.ts";
import { Icon } from "../kit/icon.tsx";
import { watchNearby } from "./watch-nearby.ts";

/** The other servers on this one's local network. A server that was not started with `--lan` lists none. */
export function Nearby(): JSX.Element | null {
  const [servers, setServers] = useState<LanServer[]>([]);
  useEffect(() => watchNearby(() => fetchNearby(location.origin), setServers), []);
  if (servers.length === 0) return null;

  return (
    <section class="nearby" aria-labelledby="nearby-title">
      <h2 id="nearby-title">On this network</h2>
      <ul class="panel rows">
        {servers.map(({ url, name, games }) => (
          <li key={url}>
            <Icon name="network" />
            <div class="lines">
              <a href={url}>
                <bdi>{name || url}</bdi>
              </a>
              <small>{games.join(", ")}</small>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
