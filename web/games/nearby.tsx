import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { fetchNearby } from "../../src/client/api.ts";
import type { LanServer } from "../../src/protocol/links.ts";
import { Icon } from "../kit/icon.tsx";

const REFRESH_MS = 2000;

/** The other servers on this one's local network. A server that was not started with `--lan` lists none. */
export function Nearby(): JSX.Element | null {
  const [servers, setServers] = useState<LanServer[]>([]);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const refresh = async (): Promise<void> => {
      const { url, servers } = await fetchNearby(location.origin).catch(() => ({
        url: undefined,
        servers: [],
      }));
      setServers(servers);
      if (url) timer = setTimeout(refresh, REFRESH_MS);
    };
    void refresh();
    return () => clearTimeout(timer);
  }, []);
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
