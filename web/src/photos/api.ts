import { find } from "../ui/dom.ts";

/** Post JSON. While the server is away or busy, a notice says so and there is no response. */
export async function postJson(path: string, payload: object): Promise<Response | undefined> {
  const request = { method: "POST", body: JSON.stringify(payload) };
  const response = await fetch(path, request).catch(() => undefined);
  const answered = response !== undefined && response.status < 500;
  find("#offline").hidden = answered;
  return answered ? response : undefined;
}
