// A loopback proxy that delays, drops and cuts. Run by itself, it answers every fifth request with a page of its own.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * `fault(request)` may give a status to answer with, "drop" to lose the request, or "cut" to lose its answer.
 * `delay` is in each direction.
 */
export async function startProxy(api) {
  const proxy = { delay: 0, fault: () => null, seen: [] };
  const server = createServer(async (asked, answer) => {
    const { method, url, headers } = asked;
    const [fault, delay] = [proxy.fault(asked), proxy.delay];
    proxy.seen.push(`${method} ${url}`);
    if (typeof fault === "number")
      return answer.writeHead(fault, { "Content-Type": "text/html" }).end("<h1>A proxy</h1>");
    if (fault === "drop") return;
    const body = Buffer.concat(await asked.toArray().catch(() => []));
    await sleep(delay);
    const passed = request(api + url, { method, headers }, (response) => {
      if (fault === "cut") return answer.destroy();
      const later = (send) => setTimeout(send, delay);
      later(() => answer.writeHead(response.statusCode, response.headers).flushHeaders());
      response.on("data", (chunk) => later(() => answer.write(chunk)));
      response.on("end", () => later(() => answer.end())).on("error", () => answer.destroy());
    });
    passed.on("error", () => answer.destroy()).end(body);
    answer.on("close", () => passed.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(proxy, {
    url: `http://127.0.0.1:${server.address().port}`,
    count: (pattern) => proxy.seen.filter((it) => pattern.test(it)).length,
    cutAll: () => server.closeAllConnections(),
    close: () => server.close().closeAllConnections(),
  });
}

if (import.meta.filename === process.argv[1]) {
  const proxy = await startProxy(process.argv[2]);
  proxy.fault = () => [502, 503, 408][(proxy.seen.length % 20) / 5 - 1];
  console.log(proxy.url);
}
